import { readTallies } from "../rollups/read-tallies.ts";
import { MS_PER_MINUTE } from "../rollups/tiers.ts";
import { Totals } from "../rollups/totals.ts";
import type { Timeline, TimelineQuery } from "../views.ts";
import { bucketsOf, bucketWidth } from "./buckets.ts";
import { callFiguresOf } from "./call-figures.ts";
import type { QueryContext } from "./context.ts";
import { echo, isoAt, snap, storable } from "./range.ts";
import { toolFilter } from "./series-filter.ts";

export async function getTimeline(context: QueryContext, query: TimelineQuery): Promise<Timeline> {
  const range = snap(query);
  const width = bucketWidth(range);
  const buckets = bucketsOf(range, width, query.timeZone ?? "UTC");
  const rows = await readTallies(context.prisma, {
    ...(await toolFilter(context, query)),
    kind: query.tool === undefined && query.toolVersion === undefined ? "calls" : "call",
    ranges: buckets.map(storable),
  });
  const tallies = new Map(rows.map((row) => [row.range, row.tally]));
  return {
    ...echo(query),
    bucketMs: width * MS_PER_MINUTE,
    buckets: buckets.map(({ from, to }, index) => {
      const tally = tallies.get(index);
      const figures = tally ? callFiguresOf(tally) : null;
      return { from: isoAt(from), to: isoAt(to), figures };
    }),
    total: callFiguresOf(Totals.sum([...tallies.values()])),
  };
}
