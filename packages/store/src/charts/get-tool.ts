import type { StrategyPolicy } from "@belay/sdk/protocol";
import { getPolicy } from "../policies/policies.ts";
import { callFiguresOf, meanCompletenessOf, sumsOf } from "../queries/call-figures.ts";
import type { QueryContext } from "../queries/context.ts";
import { toolFilter } from "../queries/series-filter.ts";
import { completenessBins, latencyBins } from "../rollups/bins.ts";
import { latencyOf } from "../rollups/latency.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import { FailedAsSlot, MetFailureSlot, SkipSlot, Slot } from "../rollups/slots.ts";
import { Totals } from "../rollups/totals.ts";
import {
  breakerOf,
  type LatestChain,
  longestTimeoutOf,
  readLatestChains,
} from "./latest-chains.ts";
import { inChainOrder, naturally } from "./order.ts";
import { readTrend } from "./read-trend.ts";
import type { StrategyFigures, ToolView, TrendQuery } from "./views.ts";

export async function getTool(
  context: QueryContext,
  query: TrendQuery & { tool: string },
): Promise<ToolView> {
  const [{ trends, tallies }, versions] = await Promise.all([
    readTrend(context, query, { kind: "attempt", by: "strategy" }),
    readVersions(context, query),
  ]);
  // The search starts where the calls end, so it need not pass those that the labels rule out.
  const end = trends.periods.findLast((_, period) =>
    [...tallies.values()].some((row) => !row[period]?.isEmpty),
  )?.to;
  const chains = end ? await readLatestChains(context, { ...query, to: new Date(end) }) : [];
  const hash = chains.find(({ policy }) => policy !== undefined)?.policy;
  const document = hash ? await getPolicy(context, { project: query.project, hash }) : null;
  const policies = document?.policy.strategies ?? [];

  // A fallback that was never needed is still a part of the chain.
  const unused = trends.periods.map(() => Totals.NONE);
  for (const { name } of policies) tallies.set(name, tallies.get(name) ?? unused);
  const strategies = inChainOrder(
    [...tallies].map(([name, row]) => ({ name, row, tally: Totals.sum(row) })),
    policies.map(({ name }) => name),
  ).map((strategy) => {
    const policy = policies.find(({ name }) => name === strategy.name);
    return strategyFiguresOf(strategy, policy, chains);
  });
  return { ...trends, name: query.tool, strategies, versions, policy: hash ?? null };
}

async function readVersions(context: QueryContext, query: TrendQuery) {
  const filter = await toolFilter(context, { ...query, toolVersion: undefined });
  const rows = await readTallies(context.prisma, { ...filter, kind: "call", by: "version" });
  return rows
    .map(({ name, tally }) => ({ version: name, ...callFiguresOf(tally) }))
    .filter(({ calls }) => calls > 0)
    .sort((a, b) => naturally(b.version, a.version));
}

function strategyFiguresOf(
  { name, row, tally }: { name: string; row: Totals[]; tally: Totals },
  policy: StrategyPolicy | undefined,
  chains: LatestChain[],
): StrategyFigures {
  const timeoutMs = policy?.timeoutMs ?? longestTimeoutOf(name, chains);
  const trendOf = (slot: number) => row.map((period) => period.get(slot));
  return {
    name,
    reached: tally.get(Slot.reached),
    served: tally.get(Slot.served),
    failed: sumsOf(tally, FailedAsSlot),
    skipped: sumsOf(tally, SkipSlot),
    callsWithFailure: sumsOf(tally, MetFailureSlot),
    trend: { reached: trendOf(Slot.reached), circuitOpen: trendOf(SkipSlot.circuit_open) },
    attempts: tally.get(Slot.count),
    hedges: tally.get(Slot.hedges),
    meanCompleteness: meanCompletenessOf(tally),
    completeness: completenessBins(tally),
    latencyMs: latencyOf(tally),
    latency: latencyBins(tally, timeoutMs),
    timeoutMs,
    breaker: policy?.breaker === false ? null : breakerOf(name, chains),
  };
}
