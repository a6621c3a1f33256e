import type { Prisma, PrismaClient } from "../generated/client.ts";
import { lock } from "../sql/locks.ts";
import { NO_REBUILD, readTerms } from "../write/terms.ts";
import { Buckets } from "./buckets.ts";
import { type Delta, EACH_DELTA } from "./deltas.ts";
import { Tally } from "./tally.ts";
import { dayOf } from "./tiers.ts";

/** Few enough that a step holds the embedded database's one session only briefly. */
const BUCKETS_PER_STEP = 2000;
const DELTAS_PER_TAKE = 4000;
const TAKES_PER_STEP = 4;

type TakenDelta = Delta & { rebuildId: number };

/** Folds some pending deltas into every tier, in one transaction. Returns whether more may wait. */
export function compactStep(prisma: PrismaClient): Promise<boolean> {
  return prisma.$transaction(async (tx) => {
    await lock(tx, "compaction");
    const [rollups, recount] = [new Buckets("Rollup"), new Buckets("Recount")];
    const rebuilding = new Set<number>();
    // Damage must not hold up the rebuild that is about to replace it.
    const read = (projectId: number, bytes: Uint8Array) =>
      rebuilding.has(projectId) ? (Tally.tryRead(bytes) ?? new Tally()) : Tally.read(bytes);

    let deltas: TakenDelta[];
    let takes = 0;
    // Live spans share their buckets, so many takes cost one rewrite of each. History does not.
    do {
      deltas = await takeDeltas(tx);
      if (deltas.length === 0) break;
      const termsOf = await readTerms(tx, [...new Set(deltas.map((delta) => delta.projectId))]);
      for (const delta of deltas) {
        const { rollupsFromDay, rebuildId } = termsOf(delta.projectId);
        if (dayOf(delta.minute) < rollupsFromDay) continue;
        if (rebuildId !== NO_REBUILD) rebuilding.add(delta.projectId);
        const change = read(delta.projectId, delta.tally);
        rollups.add(delta, change);
        if (rebuildId !== NO_REBUILD && rebuildId === delta.rebuildId) recount.add(delta, change);
      }
    } while (rollups.size < BUCKETS_PER_STEP && ++takes < TAKES_PER_STEP);
    await rollups.save(tx, read);
    await recount.save(tx);
    return deltas.length > 0;
  });
}

/** Removes the oldest rows. Tallies end to end are their sum, so each minute comes back once. */
function takeDeltas(tx: Prisma.TransactionClient): Promise<TakenDelta[]> {
  return tx.$queryRaw<TakenDelta[]>`
    WITH oldest AS (
      SELECT id, sum(cardinality(minutes)) OVER (ORDER BY id) AS total FROM "RollupDelta"
      ORDER BY id LIMIT 500),
    taken AS (
      DELETE FROM "RollupDelta"
      WHERE id = ANY (ARRAY(SELECT id FROM oldest WHERE total <= ${DELTAS_PER_TAKE}))
      RETURNING *)
    SELECT "projectId", "rebuildId", "seriesId", minute, string_agg(tally, ''::bytea) AS tally
    FROM (SELECT ${EACH_DELTA}, "rebuildId" FROM taken) AS delta
    GROUP BY 1, 2, 3, 4`;
}
