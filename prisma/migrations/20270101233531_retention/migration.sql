-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "rebuildId" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "rollupRetentionDays" INTEGER,
ADD COLUMN     "rollupsFromDay" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "traceRetentionDays" INTEGER,
ADD COLUMN     "tracesFromDay" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "AgentTrace" ADD COLUMN     "lastDay" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "rebuildId" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "RollupDelta" ADD COLUMN     "rebuildId" INTEGER NOT NULL DEFAULT 0;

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

-- CreateIndex
CREATE INDEX "SeriesDay_seriesId_idx" ON "SeriesDay"("seriesId");

ALTER TABLE "Recount" ALTER "tally" SET STATISTICS 0;
