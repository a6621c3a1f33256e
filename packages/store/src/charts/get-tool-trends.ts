import { callFiguresOf } from "../queries/call-figures.ts";
import type { QueryContext } from "../queries/context.ts";
import { naturally } from "./order.ts";
import { readTrend } from "./read-trend.ts";
import type { ToolTrends, TrendQuery } from "./views.ts";

export async function getToolTrends(context: QueryContext, query: TrendQuery): Promise<ToolTrends> {
  const { trends, tallies } = await readTrend(context, query, { kind: "call", by: "name" });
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
  return { ...trends, tools: tools.sort((a, b) => naturally(a.name, b.name)) };
}
