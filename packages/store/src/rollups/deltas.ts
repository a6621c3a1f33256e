import { Prisma } from "../generated/client.ts";
import { arrayOf } from "../sql/bulk.ts";
import { bytea, int4, int8 } from "../sql/column-types.ts";
import type { Admitted } from "./admission.ts";
import type { Ledger } from "./ledger.ts";
import { Tally } from "./tally.ts";
import { dayOf } from "./tiers.ts";

/** A signed change to one minute of one series. */
export interface Delta {
  seriesId: bigint;
  projectId: number;
  minute: number;
  tally: Uint8Array;
}

/** Which of a project's changes are wanted, and by whom. */
export interface Audience {
  /** Earlier rollups have expired. */
  rollupsFromDay: number;
  /** Of the rebuild whose recount needs them too. */
  rebuildId: number;
}

/** Bounds what compaction takes on with one row. */
const DELTAS_PER_ROW = 1000;

/** The select list that turns rows of "RollupDelta" into one row for each `Delta`. */
export const EACH_DELTA = Prisma.sql`
  "projectId", unnest("seriesIds") AS "seriesId", unnest(minutes) AS minute,
  unnest(tallies) AS tally`;

/**
 * Only inserts, so that writers to one series never wait for each other. A write touches hundreds
 * of series, and a row for each would cost as much as storing its spans.
 */
export function appendDeltas(
  ledger: Ledger,
  admitted: Admitted,
  audienceOf: (projectId: number) => Audience,
): Prisma.Sql[] {
  const byProject = new Map<number, Delta[]>();
  // Thousands of series can overflow into one, which then needs a single delta a minute.
  const overflows = new Map<string, Omit<Delta, "tally"> & { sum: Tally }>();
  for (const account of ledger.accounts()) {
    const { projectId } = account.series;
    const deltas = byProject.get(projectId) ?? [];
    byProject.set(projectId, deltas);
    const { rollupsFromDay } = audienceOf(projectId);
    for (const [minute, tally] of account.minutes) {
      if (tally.isEmpty || dayOf(minute) < rollupsFromDay) continue;
      const seriesId = admitted.seriesIdAt(account, minute);
      if (seriesId === account.seriesId) {
        deltas.push({ seriesId, projectId, minute, tally: tally.toBytes() });
        continue;
      }
      const key = `${seriesId}/${minute}`;
      const overflow = overflows.get(key) ?? { seriesId, projectId, minute, sum: new Tally() };
      overflow.sum.merge(tally);
      overflows.set(key, overflow);
    }
  }
  for (const { sum, ...place } of overflows.values()) {
    byProject.get(place.projectId)?.push({ ...place, tally: sum.toBytes() });
  }

  const rows: Prisma.Sql[] = [];
  for (const [projectId, deltas] of byProject) {
    const { rebuildId } = audienceOf(projectId);
    while (deltas.length > 0) {
      rows.push(rowOf(projectId, rebuildId, deltas.splice(0, DELTAS_PER_ROW)));
    }
  }
  if (rows.length === 0) return [];
  return [
    Prisma.sql`
      INSERT INTO "RollupDelta" ("projectId", "rebuildId", "seriesIds", minutes, tallies)
      VALUES ${Prisma.join(rows)}`,
  ];
}

function rowOf(projectId: number, rebuildId: number, deltas: Delta[]): Prisma.Sql {
  const seriesIds = deltas.map((delta) => delta.seriesId);
  const minutes = deltas.map((delta) => delta.minute);
  const tallies = deltas.map((delta) => delta.tally);
  return Prisma.sql`(${projectId}::int, ${rebuildId}::int, ${arrayOf(int8, seriesIds)},
    ${arrayOf(int4, minutes)}, ${arrayOf(bytea, tallies)})`;
}
