import { bucketsOf, bucketWidth } from "../queries/buckets.ts";
import { sumsOf } from "../queries/call-figures.ts";
import type { QueryContext } from "../queries/context.ts";
import { echo, isoAt, snap, storable } from "../queries/range.ts";
import { seriesFilter } from "../queries/series-filter.ts";
import { latencyOf } from "../rollups/latency.ts";
import { type RangeTally, readTallies } from "../rollups/read-tallies.ts";
import { FailureSlot, OutcomeSlot, Slot } from "../rollups/slots.ts";
import { MS_PER_MINUTE } from "../rollups/tiers.ts";
import { inChainOrder, naturally } from "./order.ts";
import { readRuns, runFiguresOf } from "./read-runs.ts";
import type { AgentQuery, AgentView, FailoverFigures, ModelFigures } from "./views.ts";

export async function getAgent(context: QueryContext, query: AgentQuery): Promise<AgentView> {
  const range = snap(query);
  const width = bucketWidth(range);
  const buckets = bucketsOf(range, width, query.timeZone ?? "UTC");
  const filter = await seriesFilter(context, query);
  const [runs, models, failover] = await Promise.all([
    readRuns(context.prisma, { ...filter, ranges: buckets.map(storable) }),
    readTallies(context.prisma, { ...filter, kind: "model", by: "name" }),
    readTallies(context.prisma, { ...filter, kind: "failover", by: "strategy" }),
  ]);
  return {
    ...echo(query),
    name: query.agent,
    bucketMs: width * MS_PER_MINUTE,
    buckets: buckets.map(({ from, to }, index) => {
      const rows = runs.filter(({ range }) => range === index);
      const figures = rows.length > 0 ? runFiguresOf(rows) : null;
      return { from: isoAt(from), to: isoAt(to), figures };
    }),
    total: runFiguresOf(runs),
    models: models
      .map(modelFiguresOf)
      .sort((a, b) => b.calls - a.calls || naturally(a.name, b.name)),
    failover: inChainOrder(failover).map(failoverFiguresOf),
  };
}

function modelFiguresOf({ name, tally }: RangeTally): ModelFigures {
  return {
    name,
    calls: tally.get(Slot.count),
    errors: tally.get(Slot.errorSpans),
    inputTokens: tally.get(Slot.inputTokens),
    outputTokens: tally.get(Slot.outputTokens),
    latencyMs: latencyOf(tally),
  };
}

function failoverFiguresOf({ name, tally }: RangeTally): FailoverFigures {
  return {
    name,
    attempts: tally.get(Slot.count),
    answered: tally.get(OutcomeSlot.ok),
    failures: sumsOf(tally, { ...FailureSlot, unclassified: Slot.unclassifiedFailures }),
    latencyMs: latencyOf(tally),
  };
}
