import type { Prisma, PrismaClient } from "../generated/client.ts";
import { type Columns, selectRows, upsertRows, writeTogether } from "../sql/bulk.ts";
import { bytea, int4, int8 } from "../sql/column-types.ts";
import { lock } from "../sql/locks.ts";
import { type Delta, EACH_DELTA } from "./deltas.ts";
import { Tally } from "./tally.ts";
import { bucketStart, TIERS } from "./tiers.ts";

/** Few enough that a step holds the embedded database's one session only briefly. */
const BUCKETS_PER_STEP = 2000;
const DELTAS_PER_TAKE = 4000;
const TAKES_PER_STEP = 4;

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
const rollupColumns: Columns<BucketKey & Delta> = { ...keyColumns, projectId: int4, tally: bytea };

const keyOf = (seriesId: bigint, tier: number, minute: number) => `${seriesId}/${tier}/${minute}`;

/** Folds some pending deltas into every tier, in one transaction. Returns whether more may wait. */
export function compactStep(prisma: PrismaClient): Promise<boolean> {
  return prisma.$transaction(async (tx) => {
    await lock(tx, "compaction");
    const buckets = new Map<string, Bucket>();
    let deltas: Delta[];
    let takes = 0;
    // Live spans share their buckets, so many takes cost one rewrite of each. History does not.
    do {
      deltas = await takeDeltas(tx);
      addToBuckets(buckets, deltas);
    } while (deltas.length > 0 && buckets.size < BUCKETS_PER_STEP && ++takes < TAKES_PER_STEP);
    if (buckets.size > 0) await addToRollups(tx, buckets);
    return deltas.length > 0;
  });
}

/** Removes the oldest rows. Tallies end to end are their sum, so each minute comes back once. */
function takeDeltas(tx: Prisma.TransactionClient): Promise<Delta[]> {
  return tx.$queryRaw<Delta[]>`
    WITH oldest AS (
      SELECT id, sum(cardinality(minutes)) OVER (ORDER BY id) AS total FROM "RollupDelta"
      ORDER BY id LIMIT 500),
    taken AS (
      DELETE FROM "RollupDelta"
      WHERE id = ANY (ARRAY(SELECT id FROM oldest WHERE total <= ${DELTAS_PER_TAKE}))
      RETURNING *)
    SELECT "projectId", "seriesId", minute, string_agg(tally, ''::bytea) AS tally
    FROM (SELECT ${EACH_DELTA} FROM taken) AS delta
    GROUP BY 1, 2, 3`;
}

function addToBuckets(buckets: Map<string, Bucket>, deltas: Delta[]): void {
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
  await writeTogether(tx, [
    upsertRows("Rollup", rollupColumns, ["seriesId", "tier", "minute"], rows),
  ]);
}
