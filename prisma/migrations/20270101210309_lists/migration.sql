-- AlterTable
ALTER TABLE "ToolCall" ADD COLUMN     "errorGroupId" INTEGER,
ADD COLUMN     "trouble" TEXT[];

-- CreateIndex
CREATE INDEX "AgentTrace_projectId_sessionId_startedAt_idx" ON "AgentTrace"("projectId", "sessionId", "startedAt") WHERE ("sessionId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "ToolCall_projectId_startedAt_idx" ON "ToolCall"("projectId", "startedAt");

-- CreateIndex
CREATE INDEX "ToolCall_projectId_startedAt_traceId_idx" ON "ToolCall"("projectId", "startedAt", "traceId") WHERE (trouble IS NOT NULL);

-- CreateIndex
CREATE INDEX "ToolCall_projectId_errorGroupId_tool_startedAt_idx" ON "ToolCall"("projectId", "errorGroupId", "tool", "startedAt") WHERE ("errorGroupId" IS NOT NULL);
