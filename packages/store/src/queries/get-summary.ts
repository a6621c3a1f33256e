import { readTallies } from "../rollups/read-tallies.ts";
import { Slot } from "../rollups/slots.ts";
import type { SeriesQuery, Summary } from "../views.ts";
import type { QueryContext } from "./context.ts";
import { echo } from "./range.ts";
import { seriesFilter } from "./series-filter.ts";

export async function getSummary(context: QueryContext, query: SeriesQuery): Promise<Summary> {
  const filter = await seriesFilter(context, query);
  const [totals] = await readTallies(context.prisma, { ...filter, kind: "trace" });
  const sum = (slot: number) => totals?.tally.get(slot) ?? 0;
  return {
    ...echo(query),
    traces: sum(Slot.count),
    spans: sum(Slot.spans),
    errorSpans: sum(Slot.errorSpans),
    toolCalls: sum(Slot.toolCalls),
    modelCalls: sum(Slot.modelCalls),
    inputTokens: sum(Slot.inputTokens),
    outputTokens: sum(Slot.outputTokens),
  };
}
