import type { Prisma, PrismaClient } from "../generated/client.ts";
import { type Columns, selectRows, upsertRows } from "../sql/bulk.ts";
import { int4, int8 } from "../sql/column-types.ts";
import { lock } from "../sql/locks.ts";
import { type Delta, deltaColumns } from "./deltas.ts";
import { Tally } from "./tally.ts";
import { bucketStart, TIERS } from "./tiers.ts";

/** Few enough that a step holds the embedded database's one session only briefly. */
const DELTAS_PER_STEP = 1000;

interface BucketKey {
  seriesId: bigint;
  tier: number;
  minute: number;
}

interface Bucket extends BucketKey {
  projectId: number;
  sum: Tally;
}

const keyColumns: Columns<BucketKey> = { seriesId: int8, tier: int4, minute: int4 };
const rollupColumns: Columns<BucketKey & Delta> = { ...deltaColumns, tier: int4 };

const keyOf = (seriesId: bigint, tier: number, minute: number) => `${seriesId}/${tier}/${minute}`;

/** Folds some pending deltas into every tier, in one transaction. Returns whether more may wait. */
export function compactStep(prisma: PrismaClient): Promise<boolean> {
  return prisma.$transaction(async (tx) => {
    await lock(tx, "compaction");
    // In key order, so that the deltas of one step share their buckets.
    const deltas = await tx.$queryRaw<Delta[]>`
      DELETE FROM "RollupDelta"
      WHERE ("seriesId", minute, id) IN (
        SELECT "seriesId", minute, id FROM "RollupDelta"
        ORDER BY "seriesId", minute, id LIMIT ${DELTAS_PER_STEP})
      RETURNING "seriesId", "projectId", minute, tally`;
    if (deltas.length > 0) await addToRollups(tx, bucketsOf(deltas));
    return deltas.length === DELTAS_PER_STEP;
  });
}

function bucketsOf(deltas: Delta[]): Map<string, Bucket> {
  const buckets = new Map<string, Bucket>();
  for (const { seriesId, projectId, ...delta } of deltas) {
    const change = new Tally().mergeBytes(delta.tally);
    for (const tier of TIERS) {
      const minute = bucketStart(delta.minute, tier);
      const key = keyOf(seriesId, tier, minute);
      const bucket = buckets.get(key) ?? { seriesId, projectId, tier, minute, sum: new Tally() };
      bucket.sum.merge(change);
      buckets.set(key, bucket);
    }
  }
  return buckets;
}

async function addToRollups(
  tx: Prisma.TransactionClient,
  buckets: Map<string, Bucket>,
): Promise<void> {
  const changed = [...buckets.values()];
  // OFFSET 0 keeps this a look-up by key, however stale the planner's statistics are.
  const stored = await tx.$queryRaw<(BucketKey & { tally: Uint8Array })[]>`
    SELECT r.* FROM (${selectRows(keyColumns, changed)}) AS k
    CROSS JOIN LATERAL (
      SELECT "seriesId", tier, minute, tally FROM "Rollup"
      WHERE "seriesId" = k."seriesId" AND tier = k.tier AND minute = k.minute OFFSET 0) AS r`;
  for (const { seriesId, tier, minute, tally } of stored) {
    buckets.get(keyOf(seriesId, tier, minute))?.sum.mergeBytes(tally);
  }
  const rows = changed.map(({ sum, ...bucket }) => ({ ...bucket, tally: sum.toBytes() }));
  await tx.$executeRaw(upsertRows("Rollup", rollupColumns, ["seriesId", "tier", "minute"], rows));
}
