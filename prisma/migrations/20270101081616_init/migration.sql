CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "Project" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AgentTrace" (
    "projectId" INTEGER NOT NULL,
    "traceId" UUID NOT NULL,
    "incarnation" INTEGER NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "durationMs" DOUBLE PRECISION NOT NULL,
    "inputTokens" BIGINT NOT NULL,
    "outputTokens" BIGINT NOT NULL,
    "spanCount" INTEGER NOT NULL,
    "errorSpans" INTEGER NOT NULL,
    "steps" INTEGER NOT NULL,
    "toolCalls" INTEGER NOT NULL,
    "failedCalls" INTEGER NOT NULL,
    "partialCalls" INTEGER NOT NULL,
    "fallbackCalls" INTEGER NOT NULL,
    "modelCalls" INTEGER NOT NULL,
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
    "attempts" BYTEA,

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
    "seriesId" BIGINT NOT NULL,
    "id" BIGSERIAL NOT NULL,
    "projectId" INTEGER NOT NULL,
    "minute" INTEGER NOT NULL,
    "tally" BYTEA NOT NULL,

    CONSTRAINT "RollupDelta_pkey" PRIMARY KEY ("seriesId","minute","id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Project_name_key" ON "Project"("name");

-- CreateIndex
CREATE INDEX "AgentTrace_projectId_startedAt_traceId_idx" ON "AgentTrace"("projectId", "startedAt", "traceId");

-- CreateIndex
CREATE INDEX "AgentTrace_searchText_idx" ON "AgentTrace" USING GIN ("searchText" gin_trgm_ops) WHERE ("isIndexed" = true);

-- CreateIndex
CREATE INDEX "AgentTrace_projectId_idx" ON "AgentTrace"("projectId") WHERE ("isIndexed" = false);

-- CreateIndex
CREATE INDEX "ToolCall_projectId_tool_startedAt_idx" ON "ToolCall"("projectId", "tool", "startedAt");

-- CreateIndex
CREATE INDEX "Series_projectId_kind_name_idx" ON "Series"("projectId", "kind", "name");

-- Chunks are compressed already, so PostgreSQL should not try again.
ALTER TABLE "SpanChunk" ALTER COLUMN "spans" SET STORAGE EXTERNAL;
