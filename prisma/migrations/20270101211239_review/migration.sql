-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "timeZone" TEXT NOT NULL DEFAULT 'UTC';

-- AlterTable
ALTER TABLE "AgentTrace" ADD COLUMN     "failovers" INTEGER NOT NULL DEFAULT 0;
