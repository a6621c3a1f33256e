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

    CONSTRAINT "JournalEntry_pkey" PRIMARY KEY ("projectId","id")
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
