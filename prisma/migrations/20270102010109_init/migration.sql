CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "Project" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "timeZone" TEXT NOT NULL DEFAULT 'UTC',
    "traceRetentionDays" INTEGER,
    "rollupRetentionDays" INTEGER,
    "tracesFromDay" INTEGER NOT NULL DEFAULT 0,
    "rollupsFromDay" INTEGER NOT NULL DEFAULT 0,
    "rebuildId" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AgentTrace" (
    "projectId" INTEGER NOT NULL,
    "traceId" UUID NOT NULL,
    "incarnation" INTEGER NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "lastDay" INTEGER NOT NULL DEFAULT 0,
    "rebuildId" INTEGER NOT NULL DEFAULT 0,
    "durationMs" DOUBLE PRECISION NOT NULL,
    "inputTokens" BIGINT NOT NULL,
    "outputTokens" BIGINT NOT NULL,
    "spanCount" INTEGER NOT NULL,
    "errorSpans" INTEGER NOT NULL,
    "steps" INTEGER NOT NULL,
    "toolCalls" INTEGER NOT NULL,
    "failedCalls" INTEGER NOT NULL,
    "unknownCalls" INTEGER NOT NULL DEFAULT 0,
    "partialCalls" INTEGER NOT NULL,
    "fallbackCalls" INTEGER NOT NULL,
    "modelCalls" INTEGER NOT NULL,
    "failovers" INTEGER NOT NULL DEFAULT 0,
    "hasRoot" BOOLEAN NOT NULL,
    "success" BOOLEAN,
    "outcome" TEXT,
    "name" TEXT NOT NULL,
    "agent" TEXT,
    "agents" TEXT[],
    "service" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "release" TEXT NOT NULL,
    "sessionId" TEXT,
    "userId" TEXT,
    "tags" TEXT[],
    "request" TEXT,
    "response" TEXT,
    "requestSpanId" BYTEA,
    "responseSpanId" BYTEA,
    "searchText" TEXT NOT NULL,
    "isIndexed" BOOLEAN NOT NULL,

    CONSTRAINT "AgentTrace_pkey" PRIMARY KEY ("projectId","traceId")
);

-- CreateTable
CREATE TABLE "SpanChunk" (
    "projectId" INTEGER NOT NULL,
    "traceId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "skeleton" BYTEA NOT NULL,
    "spans" BYTEA NOT NULL,
    "tail" BYTEA NOT NULL,

    CONSTRAINT "SpanChunk_pkey" PRIMARY KEY ("projectId","traceId","position")
);

-- CreateTable
CREATE TABLE "ToolCall" (
    "projectId" INTEGER NOT NULL,
    "traceId" UUID NOT NULL,
    "step" INTEGER,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "seriesId" BIGINT NOT NULL,
    "durationMs" DOUBLE PRECISION NOT NULL,
    "completeness" DOUBLE PRECISION,
    "stale" BOOLEAN NOT NULL,
    "fallbackActivated" BOOLEAN NOT NULL,
    "fallbackServed" BOOLEAN NOT NULL,
    "spanId" BYTEA NOT NULL,
    "tool" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "failure" TEXT,
    "servedBy" TEXT,
    "sessionId" TEXT,
    "errorGroup" TEXT,
    "errorGroupId" INTEGER,
    "trouble" TEXT[],
    "chain" BYTEA,

    CONSTRAINT "ToolCall_pkey" PRIMARY KEY ("projectId","traceId","spanId")
);

-- CreateTable
CREATE TABLE "Series" (
    "seriesId" BIGINT NOT NULL,
    "projectId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "release" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "strategy" TEXT NOT NULL,

    CONSTRAINT "Series_pkey" PRIMARY KEY ("seriesId")
);

-- CreateTable
CREATE TABLE "SeriesDay" (
    "projectId" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "seriesId" BIGINT NOT NULL,

    CONSTRAINT "SeriesDay_pkey" PRIMARY KEY ("projectId","day","seriesId")
);

-- CreateTable
CREATE TABLE "Rollup" (
    "seriesId" BIGINT NOT NULL,
    "projectId" INTEGER NOT NULL,
    "tier" INTEGER NOT NULL,
    "minute" INTEGER NOT NULL,
    "tally" BYTEA NOT NULL,

    CONSTRAINT "Rollup_pkey" PRIMARY KEY ("seriesId","tier","minute")
);

-- CreateTable
CREATE TABLE "RollupDelta" (
    "projectId" INTEGER NOT NULL,
    "id" BIGSERIAL NOT NULL,
    "seriesIds" BIGINT[],
    "minutes" INTEGER[],
    "tallies" BYTEA[],
    "rebuildId" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "RollupDelta_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Recount" (
    "seriesId" BIGINT NOT NULL,
    "projectId" INTEGER NOT NULL,
    "tier" INTEGER NOT NULL,
    "minute" INTEGER NOT NULL,
    "tally" BYTEA NOT NULL,

    CONSTRAINT "Recount_pkey" PRIMARY KEY ("seriesId","tier","minute")
);

-- CreateTable
CREATE TABLE "Rebuild" (
    "projectId" INTEGER NOT NULL,
    "id" INTEGER NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3),
    "totalTraces" INTEGER NOT NULL,
    "traces" INTEGER NOT NULL,
    "repairedRollups" INTEGER NOT NULL,
    "unreadableChunks" INTEGER NOT NULL,
    "place" TEXT NOT NULL,

    CONSTRAINT "Rebuild_pkey" PRIMARY KEY ("projectId")
);

-- CreateTable
CREATE TABLE "JournalEntry" (
    "projectId" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "format" INTEGER NOT NULL,
    "skewMs" DOUBLE PRECISION NOT NULL,
    "dueAtMs" DOUBLE PRECISION,
    "expiresAtMs" DOUBLE PRECISION,
    "lapsesAtMs" DOUBLE PRECISION,
    "forgetAtMs" DOUBLE PRECISION,
    "needsContext" BOOLEAN NOT NULL,
    "keyHash" UUID NOT NULL,
    "guardHash" UUID,
    "workerHash" UUID,
    "entry" TEXT NOT NULL,
    "details" TEXT,

    CONSTRAINT "JournalEntry_pkey" PRIMARY KEY ("id","projectId")
);

-- CreateTable
CREATE TABLE "Handoff" (
    "projectId" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "claimedAt" TIMESTAMP(3),
    "resolvedAt" TIMESTAMP(3),
    "supersededAt" TIMESTAMP(3),
    "format" INTEGER NOT NULL,
    "contradicted" BOOLEAN NOT NULL DEFAULT false,
    "state" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "queue" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "traceId" TEXT,
    "claimedBy" TEXT,
    "resolution" TEXT,
    "resolvedBy" TEXT,
    "context" TEXT NOT NULL,
    "earlierCalls" TEXT NOT NULL,

    CONSTRAINT "Handoff_pkey" PRIMARY KEY ("projectId","id")
);

-- CreateTable
CREATE TABLE "HandoffEvent" (
    "projectId" INTEGER NOT NULL,
    "handoffId" UUID NOT NULL,
    "position" BIGSERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "kind" TEXT NOT NULL,
    "actor" TEXT,
    "resolution" TEXT,
    "text" TEXT,

    CONSTRAINT "HandoffEvent_pkey" PRIMARY KEY ("projectId","handoffId","position")
);

-- CreateTable
CREATE TABLE "Policy" (
    "projectId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "announcedAt" TIMESTAMP(3) NOT NULL,
    "tool" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "document" TEXT NOT NULL,

    CONSTRAINT "Policy_pkey" PRIMARY KEY ("projectId","hash")
);

-- CreateTable
CREATE TABLE "Feedback" (
    "projectId" INTEGER NOT NULL,
    "traceId" UUID NOT NULL,
    "position" BIGSERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "success" BOOLEAN NOT NULL,
    "id" TEXT NOT NULL,
    "actor" TEXT,
    "comment" TEXT,

    CONSTRAINT "Feedback_pkey" PRIMARY KEY ("projectId","traceId","id")
);

-- CreateTable
CREATE TABLE "Objective" (
    "projectId" INTEGER NOT NULL,
    "target" DOUBLE PRECISION NOT NULL,
    "thresholdMs" DOUBLE PRECISION,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "metric" TEXT NOT NULL,

    CONSTRAINT "Objective_pkey" PRIMARY KEY ("projectId","id")
);

-- CreateTable
CREATE TABLE "Alert" (
    "projectId" INTEGER NOT NULL,
    "sequence" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "firedAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3),
    "source" TEXT NOT NULL,
    "objectiveId" TEXT,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "ending" TEXT,

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("projectId","source","sequence")
);

-- CreateTable
CREATE TABLE "Destination" (
    "projectId" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "leasedUntil" TIMESTAMP(3) NOT NULL,
    "retryAt" TIMESTAMP(3),
    "lastAt" TIMESTAMP(3),
    "overdueMinutes" INTEGER,
    "alerts" BOOLEAN NOT NULL,
    "handoffs" BOOLEAN NOT NULL,
    "handoffQueues" TEXT[],
    "overdueQueues" TEXT[],
    "reviewedWeek" TEXT,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "secret" TEXT,
    "lastType" TEXT,
    "lastError" TEXT,

    CONSTRAINT "Destination_pkey" PRIMARY KEY ("projectId","id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "projectId" INTEGER NOT NULL,
    "destinationId" UUID NOT NULL,
    "position" BIGSERIAL NOT NULL,
    "id" UUID NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "format" INTEGER NOT NULL,
    "message" TEXT NOT NULL,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("projectId","destinationId","position")
);

-- CreateTable
CREATE TABLE "OverdueNotice" (
    "projectId" INTEGER NOT NULL,
    "destinationId" UUID NOT NULL,
    "handoffId" UUID NOT NULL,

    CONSTRAINT "OverdueNotice_pkey" PRIMARY KEY ("projectId","destinationId","handoffId")
);

-- CreateTable
CREATE TABLE "Meeting" (
    "projectId" INTEGER NOT NULL,
    "notesRevision" INTEGER NOT NULL DEFAULT 0,
    "notesAt" TIMESTAMP(3),
    "versions" INTEGER NOT NULL DEFAULT 0,
    "finalised" BOOLEAN NOT NULL DEFAULT false,
    "week" TEXT NOT NULL,
    "notesBy" TEXT,
    "notes" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "Meeting_pkey" PRIMARY KEY ("projectId","week")
);

-- CreateTable
CREATE TABLE "ActionItem" (
    "projectId" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "openedAt" TIMESTAMP(3) NOT NULL,
    "closedAt" TIMESTAMP(3),
    "openedWeek" TEXT NOT NULL,
    "closedWeek" TEXT,
    "openedBy" TEXT NOT NULL,
    "closedBy" TEXT,
    "owner" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "findingId" TEXT,
    "baseline" TEXT,

    CONSTRAINT "ActionItem_pkey" PRIMARY KEY ("projectId","id")
);

-- CreateTable
CREATE TABLE "ReviewSnapshot" (
    "projectId" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "week" TEXT NOT NULL,
    "document" TEXT NOT NULL,

    CONSTRAINT "ReviewSnapshot_pkey" PRIMARY KEY ("projectId","week","version")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" UUID NOT NULL,
    "projectId" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMP(3),
    "revokedAt" TIMESTAMP(3),
    "name" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "lastLoginAt" TIMESTAMP(3),
    "emailVerified" BOOLEAN NOT NULL DEFAULT true,
    "hasPassword" BOOLEAN NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LoginAccount" (
    "id" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "userId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "password" TEXT,

    CONSTRAINT "LoginAccount_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LoginSession" (
    "id" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "userId" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,

    CONSTRAINT "LoginSession_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LoginAttempts" (
    "id" TEXT NOT NULL,
    "endsAt" TIMESTAMP(3) NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "LoginAttempts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SetupToken" (
    "id" SERIAL NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "SetupToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Secret" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Secret_pkey" PRIMARY KEY ("name")
);

-- CreateIndex
CREATE UNIQUE INDEX "Project_name_key" ON "Project"("name");

-- CreateIndex
CREATE INDEX "AgentTrace_projectId_startedAt_traceId_idx" ON "AgentTrace"("projectId", "startedAt", "traceId");

-- CreateIndex
CREATE INDEX "AgentTrace_projectId_sessionId_startedAt_idx" ON "AgentTrace"("projectId", "sessionId", "startedAt") WHERE ("sessionId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "AgentTrace_troubled_idx" ON "AgentTrace"("projectId", "startedAt") WHERE (outcome <> 'completed' OR success IS FALSE OR "failedCalls" > 0);

-- CreateIndex
CREATE INDEX "AgentTrace_searchText_idx" ON "AgentTrace" USING GIN ("searchText" gin_trgm_ops) WHERE ("isIndexed" = true);

-- CreateIndex
CREATE INDEX "AgentTrace_projectId_incarnation_idx" ON "AgentTrace"("projectId", "incarnation") WHERE ("isIndexed" = false);

-- CreateIndex
CREATE INDEX "AgentTrace_projectId_durationMs_idx" ON "AgentTrace"("projectId", "durationMs");

-- CreateIndex
CREATE INDEX "ToolCall_projectId_tool_startedAt_idx" ON "ToolCall"("projectId", "tool", "startedAt");

-- CreateIndex
CREATE INDEX "ToolCall_projectId_startedAt_idx" ON "ToolCall"("projectId", "startedAt");

-- CreateIndex
CREATE INDEX "ToolCall_troubled_idx" ON "ToolCall"("projectId", "startedAt") WHERE (trouble IS NOT NULL);

-- CreateIndex
CREATE INDEX "ToolCall_not_ok_idx" ON "ToolCall"("projectId", "startedAt") WHERE (outcome <> 'ok');

-- CreateIndex
CREATE INDEX "ToolCall_failed_idx" ON "ToolCall"("projectId", "startedAt", "seriesId", "traceId") WHERE (outcome IN ('failed', 'unknown'));

-- CreateIndex
CREATE INDEX "ToolCall_projectId_errorGroupId_tool_startedAt_idx" ON "ToolCall"("projectId", "errorGroupId", "tool", "startedAt") WHERE ("errorGroupId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "ToolCall_slow_idx" ON "ToolCall"("projectId", "durationMs") WHERE ("durationMs" > 1000);

-- CreateIndex
CREATE INDEX "ToolCall_incomplete_idx" ON "ToolCall"("projectId", "startedAt") WHERE (completeness < 1);

-- CreateIndex
CREATE INDEX "ToolCall_stale_idx" ON "ToolCall"("projectId", "startedAt") WHERE (stale);

-- CreateIndex
CREATE INDEX "ToolCall_permanent_idx" ON "ToolCall"("projectId", "startedAt") WHERE ('permanent' = ANY (trouble));

-- CreateIndex
CREATE INDEX "ToolCall_timeout_idx" ON "ToolCall"("projectId", "startedAt") WHERE ('timeout' = ANY (trouble));

-- CreateIndex
CREATE INDEX "ToolCall_rate_limited_idx" ON "ToolCall"("projectId", "startedAt") WHERE ('rate_limited' = ANY (trouble));

-- CreateIndex
CREATE INDEX "ToolCall_partial_idx" ON "ToolCall"("projectId", "startedAt") WHERE ('partial' = ANY (trouble));

-- CreateIndex
CREATE INDEX "ToolCall_unclassified_idx" ON "ToolCall"("projectId", "startedAt") WHERE ('unclassified' = ANY (trouble));

-- CreateIndex
CREATE INDEX "ToolCall_skipped_idx" ON "ToolCall"("projectId", "startedAt") WHERE ('skipped' = ANY (trouble));

-- CreateIndex
CREATE INDEX "ToolCall_budget_idx" ON "ToolCall"("projectId", "startedAt") WHERE ('budget' = ANY (trouble));

-- CreateIndex
CREATE INDEX "ToolCall_circuit_open_idx" ON "ToolCall"("projectId", "startedAt") WHERE ('circuit_open' = ANY (trouble));

-- CreateIndex
CREATE INDEX "Series_projectId_kind_name_idx" ON "Series"("projectId", "kind", "name");

-- CreateIndex
CREATE INDEX "SeriesDay_seriesId_idx" ON "SeriesDay"("seriesId");

-- CreateIndex
CREATE INDEX "JournalEntry_keyHash_idx" ON "JournalEntry"("keyHash");

-- CreateIndex
CREATE INDEX "JournalEntry_guardHash_idx" ON "JournalEntry"("guardHash") WHERE ("guardHash" IS NOT NULL);

-- CreateIndex
CREATE INDEX "JournalEntry_projectId_workerHash_dueAtMs_idx" ON "JournalEntry"("projectId", "workerHash", "dueAtMs") WHERE ("workerHash" IS NOT NULL);

-- CreateIndex
CREATE INDEX "JournalEntry_lapsesAtMs_idx" ON "JournalEntry"("lapsesAtMs") WHERE ("lapsesAtMs" IS NOT NULL);

-- CreateIndex
CREATE INDEX "JournalEntry_forgetAtMs_idx" ON "JournalEntry"("forgetAtMs") WHERE ("forgetAtMs" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Handoff_projectId_state_createdAt_id_idx" ON "Handoff"("projectId", "state", "createdAt", "id");

-- CreateIndex
CREATE INDEX "Handoff_projectId_createdAt_id_idx" ON "Handoff"("projectId", "createdAt", "id");

-- CreateIndex
CREATE INDEX "Handoff_projectId_traceId_idx" ON "Handoff"("projectId", "traceId");

-- CreateIndex
CREATE INDEX "Policy_projectId_tool_version_announcedAt_idx" ON "Policy"("projectId", "tool", "version", "announcedAt");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "ApiKey_projectId_idx" ON "ApiKey"("projectId");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "LoginAccount_userId_idx" ON "LoginAccount"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "LoginAccount_providerId_accountId_key" ON "LoginAccount"("providerId", "accountId");

-- CreateIndex
CREATE UNIQUE INDEX "LoginSession_token_key" ON "LoginSession"("token");

-- CreateIndex
CREATE INDEX "LoginSession_userId_idx" ON "LoginSession"("userId");

-- Chunks are compressed already, so PostgreSQL should not try again.
-- Only whole slices leave the row, since part of one would take as much room.
ALTER TABLE "SpanChunk" ALTER "spans" SET STORAGE EXTERNAL, ALTER "tail" SET STORAGE PLAIN,
  ALTER "skeleton" SET STORAGE MAIN;

-- No query filters on these, and ANALYZE holds the embedded database's one session while it sorts.
ALTER TABLE "AgentTrace" ALTER "incarnation" SET STATISTICS 0, ALTER "request" SET STATISTICS 0,
  ALTER "response" SET STATISTICS 0, ALTER "requestSpanId" SET STATISTICS 0,
  ALTER "responseSpanId" SET STATISTICS 0;
ALTER TABLE "SpanChunk" ALTER "skeleton" SET STATISTICS 0, ALTER "spans" SET STATISTICS 0,
  ALTER "tail" SET STATISTICS 0;
ALTER TABLE "ToolCall" ALTER "spanId" SET STATISTICS 0, ALTER "chain" SET STATISTICS 0;
ALTER TABLE "Rollup" ALTER "tally" SET STATISTICS 0;
ALTER TABLE "RollupDelta" ALTER "seriesIds" SET STATISTICS 0, ALTER "minutes" SET STATISTICS 0,
  ALTER "tallies" SET STATISTICS 0;
ALTER TABLE "Recount" ALTER "tally" SET STATISTICS 0;

-- Every search reads the whole list of pending entries, and its pages are never given back.
ALTER INDEX "AgentTrace_searchText_idx" SET (gin_pending_list_limit = 1024);

-- Finds the traces of a rare user, tag or other label. Like text, they are indexed after the write.
CREATE INDEX "AgentTrace_labels_idx" ON "AgentTrace" USING GIN ((
  ARRAY[agent, environment, release, "userId", outcome,
    CASE WHEN success THEN 'passed' END, CASE WHEN failovers > 0 THEN 'failover' END,
    CASE WHEN "partialCalls" > 0 THEN 'partial' END,
    CASE WHEN "fallbackCalls" > 0 THEN 'fallback' END] || tags || agents))
  WITH (gin_pending_list_limit = 64) WHERE "isIndexed";

-- The planner takes the time after its statistics end to be empty, and most reads ask about it.
ALTER TABLE "AgentTrace" SET (autovacuum_analyze_scale_factor = 0.02);
ALTER TABLE "ToolCall" SET (autovacuum_analyze_scale_factor = 0.02);
