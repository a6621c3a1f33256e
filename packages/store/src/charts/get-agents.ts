import type { QueryContext } from "../queries/context.ts";
import { echo } from "../queries/range.ts";
import { seriesFilter } from "../queries/series-filter.ts";
import type { SeriesQuery } from "../views.ts";
import { naturally } from "./order.ts";
import { readRuns, runFiguresOf } from "./read-runs.ts";
import type { AgentsView } from "./views.ts";

export async function getAgents(context: QueryContext, query: SeriesQuery): Promise<AgentsView> {
  const rows = await readRuns(context.prisma, await seriesFilter(context, query));
  const agents = [...new Set(rows.map(({ name }) => name))]
    .map((name) => ({ name, ...runFiguresOf(rows.filter((row) => row.name === name)) }))
    .sort((a, b) => b.runs - a.runs || naturally(a.name, b.name));
  return { ...echo(query), agents };
}
