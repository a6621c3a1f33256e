import { dateAt, snap, storable } from "../queries/range.ts";
import { matchingSeries, type TallyQuery } from "../rollups/read-tallies.ts";
import { overflowIdsOf } from "../rollups/series.ts";
import { MINUTES_PER_DAY } from "../rollups/tiers.ts";
import { allOf, equals } from "./conditions.ts";
import type { Scope } from "./scope.ts";
import type { ListQuery } from "./views.ts";

export type Range = { from?: Date | undefined; to?: Date | undefined };

type Labels = Omit<TallyQuery, "projectId" | "ranges" | "by"> & { strategy?: string | undefined };

/**
 * The part of a range from the first to the last day on which these labels occur, so that a list of
 * a past release does not walk through everything since. A write admits its series to a day in the
 * transaction that stores its rows.
 */
export async function activeRange(scope: Scope, range: Range, labels: Labels): Promise<Range> {
  const { prisma, projectId } = scope;
  const { kind, name, agent, environment, release, version, strategy } = labels;
  if ((agent ?? environment ?? release ?? version ?? strategy) === undefined) return range;
  const ofSeries = allOf(
    matchingSeries({ projectId, kind, name, agent, environment, release, version }),
    equals("strategy", strategy),
  );
  const overflowIds = overflowIdsOf(projectId).map(String);
  const [days] = await prisma.$queryRaw<
    { first: number | null; last: number | null; keptFrom: number; overflowed: boolean }[]
  >`
    SELECT min(day) AS first, max(day) AS last,
      coalesce((SELECT "rollupsFromDay" FROM "Project" WHERE id = ${projectId}), 0) AS "keptFrom",
      EXISTS (SELECT FROM "Series" WHERE "seriesId" = ANY(${overflowIds}::int8[])) AS overflowed
    FROM "SeriesDay" WHERE "seriesId" = ANY(ARRAY(SELECT "seriesId" FROM "Series" WHERE ${ofSeries}))`;
  // A day that had no room for a series keeps no record of its labels.
  if (!days || days.overflowed) return range;

  // A trace may outlive the record of its first day.
  const firstDay = days.keptFrom > 0 ? 0 : (days.first ?? 0);
  const endDay = Math.max(days.keptFrom, (days.last ?? -1) + 1);
  const { from, to } = storable(snap(range));
  return {
    from: dateAt(Math.max(from, firstDay * MINUTES_PER_DAY)),
    to: dateAt(Math.min(to, endDay * MINUTES_PER_DAY)),
  };
}

/** For calls with these labels, of a tool, or that met a strategy. */
export function activeRangeOfCalls(
  scope: Scope,
  range: Range,
  filters: Omit<ListQuery, "project">,
) {
  const { agent, environment, release, tool: name, toolVersion: version, strategy } = filters;
  // Of the kinds of series that have all the labels, the one with the fewest rows.
  const ofCalls = (name ?? version) === undefined ? "calls" : "call";
  const kind = strategy === undefined ? ofCalls : "attempt";
  return activeRange(scope, range, { kind, name, agent, environment, release, version, strategy });
}
