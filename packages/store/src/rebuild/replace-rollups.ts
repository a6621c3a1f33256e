import { Prisma } from "../generated/client.ts";
import {
  type BucketKey,
  type BucketRow,
  type BucketTable,
  bucketKeyColumns,
  replaceBuckets,
} from "../rollups/buckets.ts";
import { Tally } from "../rollups/tally.ts";
import { MINUTES_PER_DAY } from "../rollups/tiers.ts";
import { arrayOf, selectRows } from "../sql/bulk.ts";
import { int8 } from "../sql/column-types.ts";
import { lock } from "../sql/locks.ts";
import { readTerms } from "../write/terms.ts";

const SERIES_PER_STEP = 100;
const BUCKETS_PER_STEP = 2000;
const [LOWEST, HIGHEST] = [-(2 ** 31), 2 ** 31 - 1];

export const BEFORE_ALL_BUCKETS: BucketKey = { seriesId: -(2n ** 63n), tier: LOWEST, minute: 0 };

const keyOfBucket = ({ seriesId, tier, minute }: BucketKey) => `${seriesId}/${tier}/${minute}`;
const byKey = (a: BucketKey, b: BucketKey) =>
  Number(a.seriesId - b.seriesId) || a.tier - b.tier || a.minute - b.minute;

/**
 * Makes the next rollups equal to the recount, from the watermark on. Every pending delta of the
 * project must be one that goes to both, so that the two then stay equal. No `after` is the end.
 */
export async function replaceRollups(
  tx: Prisma.TransactionClient,
  projectId: number,
  after: BucketKey,
): Promise<{ after: BucketKey | undefined; repaired: number }> {
  await lock(tx, "compaction");
  const series = await tx.series.findMany({
    where: { projectId, seriesId: { gte: after.seriesId } },
    select: { seriesId: true },
    orderBy: { seriesId: "asc" },
    take: SERIES_PER_STEP,
  });
  const seriesIds = series.map(({ seriesId }) => seriesId);
  const { tracesFromDay } = (await readTerms(tx, [projectId]))(projectId);
  const read = (table: BucketTable) => tx.$queryRaw<BucketRow[]>`
    SELECT * FROM ${Prisma.raw(`"${table}"`)}
    WHERE "seriesId" = ANY (${arrayOf(int8, seriesIds)}) AND minute >= ${tracesFromDay * MINUTES_PER_DAY}
      AND ("seriesId", tier, minute) > (${after.seriesId}, ${after.tier}, ${after.minute})
    ORDER BY "seriesId", tier, minute LIMIT ${BUCKETS_PER_STEP}`;
  const [stored, recounted] = [await read("Rollup"), await read("Recount")];

  // The step ends where the first of its three reads was cut off.
  const lastSeries = series[SERIES_PER_STEP - 1];
  const [end] = [
    stored[BUCKETS_PER_STEP - 1],
    recounted[BUCKETS_PER_STEP - 1],
    lastSeries && { ...lastSeries, tier: HIGHEST, minute: HIGHEST },
  ]
    .filter((key) => key !== undefined)
    .sort(byKey);
  const isInStep = (row: BucketKey) => !end || byKey(row, end) <= 0;
  const repaired = await makeEqual(tx, stored.filter(isInStep), recounted.filter(isInStep));
  return { after: end && { seriesId: end.seriesId, tier: end.tier, minute: end.minute }, repaired };
}

/** Returns how many were wrong. */
async function makeEqual(
  tx: Prisma.TransactionClient,
  stored: BucketRow[],
  recounted: BucketRow[],
): Promise<number> {
  const unmatched = new Map(stored.map((row) => [keyOfBucket(row), row]));
  const wrong = recounted.filter((right) => {
    const row = unmatched.get(keyOfBucket(right));
    unmatched.delete(keyOfBucket(right));
    return !(row ? Tally.tryRead(row.tally) : new Tally())?.equals(Tally.read(right.tally));
  });
  await replaceBuckets(tx, wrong);

  const surplus = [...unmatched.values()];
  if (surplus.length > 0) {
    await tx.$executeRaw`
      DELETE FROM "Rollup"
      WHERE ("seriesId", tier, minute) IN (${selectRows(bucketKeyColumns, surplus)})`;
  }
  // A deleted trace leaves empty rollups behind, which are not wrong.
  return wrong.length + surplus.filter(({ tally }) => !Tally.tryRead(tally)?.isEmpty).length;
}

/** Deletes some of the recount, which nothing adds to any more. Returns whether more may be left. */
export async function clearRecount(
  tx: Prisma.TransactionClient,
  projectId: number,
): Promise<boolean> {
  // A compaction that still knew of the rebuild ends first.
  await lock(tx, "compaction");
  const deleted = await tx.$executeRaw`
    DELETE FROM "Recount" WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM "Recount" WHERE "projectId" = ${projectId} LIMIT ${BUCKETS_PER_STEP}))`;
  return deleted === BUCKETS_PER_STEP;
}
