-- AlterTable
ALTER TABLE "ToolCall" DROP COLUMN "attempts",
ADD COLUMN     "chain" BYTEA;

-- AlterTable
ALTER TABLE "RollupDelta" DROP CONSTRAINT "RollupDelta_pkey",
DROP COLUMN "minute",
DROP COLUMN "seriesId",
DROP COLUMN "tally",
ADD COLUMN     "minutes" INTEGER[],
ADD COLUMN     "seriesIds" BIGINT[],
ADD COLUMN     "tallies" BYTEA[],
ADD CONSTRAINT "RollupDelta_pkey" PRIMARY KEY ("id");

-- No query filters on these, and ANALYZE holds the embedded database's one session while it sorts.
ALTER TABLE "AgentTrace" ALTER "incarnation" SET STATISTICS 0, ALTER "request" SET STATISTICS 0,
  ALTER "response" SET STATISTICS 0;
ALTER TABLE "SpanChunk" ALTER "skeleton" SET STATISTICS 0, ALTER "spans" SET STATISTICS 0;
ALTER TABLE "ToolCall" ALTER "spanId" SET STATISTICS 0, ALTER "chain" SET STATISTICS 0;
ALTER TABLE "Rollup" ALTER "tally" SET STATISTICS 0;
ALTER TABLE "RollupDelta" ALTER "seriesIds" SET STATISTICS 0, ALTER "minutes" SET STATISTICS 0,
  ALTER "tallies" SET STATISTICS 0;
