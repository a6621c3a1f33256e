import { Prisma } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { dateAt, snap, storable } from "../queries/range.ts";
import { toolFilter } from "../queries/series-filter.ts";
import { matchingSeries } from "../rollups/read-tallies.ts";
import { arrayOf } from "../sql/bulk.ts";
import { int8 } from "../sql/column-types.ts";
import type { TrendQuery } from "./views.ts";

/** A condition on "ToolCall" for the query's range and labels, other than the tool. */
export async function callsInScope(context: QueryContext, query: TrendQuery): Promise<Prisma.Sql> {
  const { from, to } = storable(snap(query));
  const inRange = Prisma.sql`"startedAt" >= ${dateAt(from)} AND "startedAt" < ${dateAt(to)}`;
  const labels = [query.agent, query.environment, query.release, query.toolVersion];
  if (labels.every((label) => label === undefined)) return inRange;
  // Read apart, since series and calls may be on different machines.
  const series = await context.prisma.$queryRaw<{ seriesId: bigint }[]>`
    SELECT "seriesId" FROM "Series"
    WHERE ${matchingSeries({ ...(await toolFilter(context, query)), kind: "call" })}`;
  const ids = series.map(({ seriesId }) => seriesId);
  return Prisma.sql`${inRange} AND "seriesId" = ANY (${arrayOf(int8, ids)})`;
}
