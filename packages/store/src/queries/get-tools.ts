import { readTallies } from "../rollups/read-tallies.ts";
import { Totals } from "../rollups/totals.ts";
import type { ToolsQuery, ToolsView } from "../views.ts";
import { callFiguresOf } from "./call-figures.ts";
import type { QueryContext } from "./context.ts";
import { echo } from "./range.ts";
import { toolFilter } from "./series-filter.ts";

export async function getTools(context: QueryContext, query: ToolsQuery): Promise<ToolsView> {
  const filter = await toolFilter(context, query);
  const rows = await readTallies(context.prisma, { ...filter, kind: "call", by: "name" });
  return toolsViewOf(query, rows);
}

export function toolsViewOf(query: ToolsQuery, rows: { name: string; tally: Totals }[]): ToolsView {
  const tools = rows
    .map(({ name, tally }) => ({ name, ...callFiguresOf(tally) }))
    .filter((tool) => tool.calls > 0)
    .sort((a, b) => b.calls - a.calls || (a.name < b.name ? -1 : 1));
  const total = callFiguresOf(Totals.sum(rows.map(({ tally }) => tally)));
  return { ...echo(query), tools, total };
}
