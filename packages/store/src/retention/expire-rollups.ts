import type { Steps } from "../background-job.ts";
import type { Prisma } from "../generated/client.ts";
import type { Scope } from "../lists/scope.ts";
import { overflowIdsOf } from "../rollups/series.ts";
import { MINUTES_PER_DAY, TIERS } from "../rollups/tiers.ts";
import { arrayOf } from "../sql/bulk.ts";
import { int8 } from "../sql/column-types.ts";
import { lock } from "../sql/locks.ts";
import { raiseWatermarks, readHorizons } from "./watermarks.ts";

const SERIES_PER_STEP = 100;
const ROLLUPS_PER_STEP = 2000;

/**
 * Deletes whole UTC days, which no bucket of any tier straddles. A day's admissions go last, so
 * those that are left say what a pass that was cut short has still to do.
 */
export async function* expireRollups(scope: Scope): Steps {
  const { prisma, projectId } = scope;
  for (;;) {
    const { rollups, rollupsFromDay } = await readHorizons(scope);
    const oldest = await prisma.seriesDay.findFirst({
      where: { projectId, day: { lt: Math.max(rollups, rollupsFromDay) } },
      orderBy: { day: "asc" },
    });
    if (!oldest) return;
    const { day } = oldest;
    await raiseWatermarks(scope, { traces: day + 1, rollups: day + 1 });

    const admitted = await prisma.seriesDay.findMany({ where: { projectId, day } });
    const seriesIds = admitted.map(({ seriesId }) => seriesId);
    yield* deleteRollups(scope, overflowIdsOf(projectId), day);
    while (seriesIds.length > 0) {
      const some = seriesIds.splice(0, SERIES_PER_STEP);
      yield* deleteRollups(scope, some, day);
      await prisma.$transaction((tx) => deleteAdmissions(tx, projectId, some, day));
    }
  }
}

/** The day's own rollup goes first, since a read may subtract finer ones from it. */
async function* deleteRollups({ prisma }: Scope, seriesIds: bigint[], day: number): Steps {
  for (const tier of TIERS) {
    for (let deleted = ROLLUPS_PER_STEP; deleted === ROLLUPS_PER_STEP; yield) {
      deleted = await prisma.$transaction(async (tx) => {
        // A compaction that has not seen the watermark ends first, and later ones drop these days.
        await lock(tx, "compaction");
        return tx.$executeRaw`
          DELETE FROM "Rollup" WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM "Rollup"
            WHERE "seriesId" = ANY (${arrayOf(int8, seriesIds)}) AND tier = ${tier}
              AND minute < ${(day + 1) * MINUTES_PER_DAY}
            LIMIT ${ROLLUPS_PER_STEP}))`;
      });
    }
  }
}

/** A series goes with the last day that admitted it. */
async function deleteAdmissions(
  tx: Prisma.TransactionClient,
  projectId: number,
  seriesIds: bigint[],
  day: number,
): Promise<void> {
  await lock(tx, "seriesAdmission");
  await tx.seriesDay.deleteMany({ where: { projectId, day, seriesId: { in: seriesIds } } });
  await tx.$executeRaw`
    DELETE FROM "Series" AS s WHERE "seriesId" = ANY (${arrayOf(int8, seriesIds)})
      AND NOT EXISTS (SELECT FROM "SeriesDay" WHERE "seriesId" = s."seriesId" OFFSET 0)`;
}
