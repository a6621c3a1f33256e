import { bucketsOf, bucketWidth } from "../queries/buckets.ts";
import type { QueryContext } from "../queries/context.ts";
import { echo, isoAt, snap, storable } from "../queries/range.ts";
import { toolFilter } from "../queries/series-filter.ts";
import { readTallies, type TallyQuery } from "../rollups/read-tallies.ts";
import { MINUTES_PER_DAY } from "../rollups/tiers.ts";
import { Totals } from "../rollups/totals.ts";
import type { TrendQuery, Trends } from "./views.ts";

const MAX_PERIODS = 29;
/** In minutes. Past this, reading every tool's hours is slow, and their days are read instead. */
const WIDEST_IN_HOURS = 180;

/** A tally for each period, by the value of one label. Periods in UTC need the fewest rollups. */
export async function readTrend(
  context: QueryContext,
  query: TrendQuery,
  series: Pick<TallyQuery, "kind" | "by">,
): Promise<{ trends: Trends; tallies: Map<string, Totals[]> }> {
  const range = snap(query);
  const width = bucketWidth(range, MAX_PERIODS);
  const inDays = query.tool === undefined && width > WIDEST_IN_HOURS;
  const periods = bucketsOf(range, inDays ? Math.max(width, MINUTES_PER_DAY) : width, "UTC");
  const rows = await readTallies(context.prisma, {
    ...(await toolFilter(context, query)),
    ...series,
    ranges: periods.map(storable),
  });
  const tallies = new Map<string, Totals[]>();
  for (const { name, range, tally } of rows) {
    const row = tallies.get(name) ?? periods.map(() => Totals.NONE);
    row[range] = tally;
    tallies.set(name, row);
  }
  const inIso = periods.map(({ from, to }) => ({ from: isoAt(from), to: isoAt(to) }));
  return { trends: { ...echo(query), periods: inIso }, tallies };
}
