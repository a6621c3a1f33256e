import { readTallies } from "../rollups/read-tallies.ts";
import type { SeriesQuery, ToolsView } from "../views.ts";
import { callFiguresOf } from "./call-figures.ts";
import type { QueryContext } from "./context.ts";
import { echo } from "./range.ts";
import { seriesFilter } from "./series-filter.ts";

export async function getTools(context: QueryContext, query: SeriesQuery): Promise<ToolsView> {
  const filter = await seriesFilter(context, query);
  const rows = await readTallies(context.prisma, { ...filter, kind: "call", byName: true });
  const tools = rows
    .map(({ name, tally }) => ({ name, ...callFiguresOf(tally) }))
    .filter((tool) => tool.calls > 0)
    .sort((a, b) => b.calls - a.calls || (a.name < b.name ? -1 : 1));
  return { ...echo(query), tools };
}
