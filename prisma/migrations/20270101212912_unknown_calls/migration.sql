-- AlterTable
ALTER TABLE "AgentTrace" ADD COLUMN     "unknownCalls" INTEGER NOT NULL DEFAULT 0;
