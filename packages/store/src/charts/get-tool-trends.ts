import { callFiguresOf } from "../queries/call-figures.ts";
import type { QueryContext } from "../queries/context.ts";
import { toolsViewOf } from "../queries/get-tools.ts";
import { Totals } from "../rollups/totals.ts";
import { naturally } from "./order.ts";
import { readTrend } from "./read-trend.ts";
import type { ToolsWithTrends, ToolTrend, ToolTrends, TrendQuery } from "./views.ts";

export async function getToolTrends(context: QueryContext, query: TrendQuery): Promise<ToolTrends> {
  const { trends, tallies } = await readTrend(context, query, { kind: "call", by: "name" });
  return { ...trends, tools: trendsOf(tallies) };
}

/** What `getTools` and `getToolTrends` say, from one read of the rollups that they share. */
export async function getToolsWithTrends(
  context: QueryContext,
  query: TrendQuery,
): Promise<ToolsWithTrends> {
  const { tallies } = await readTrend(context, query, { kind: "call", by: "name" });
  const totals = [...tallies].map(([name, row]) => ({ name, tally: Totals.sum(row) }));
  return { ...toolsViewOf(query, totals), trends: trendsOf(tallies) };
}

function trendsOf(tallies: Map<string, Totals[]>): ToolTrend[] {
  const tools = [...tallies].map(([name, row]) => {
    const figures = row.map(callFiguresOf);
    return {
      name,
      calls: figures.map(({ calls }) => calls),
      failureRate: figures.map(({ failureRate }) => failureRate),
      fallbackActivationRate: figures.map(({ fallbackActivationRate }) => fallbackActivationRate),
      p95Ms: figures.map(({ latencyMs }) => latencyMs.p95),
    };
  });
  return tools.sort((a, b) => naturally(a.name, b.name));
}
