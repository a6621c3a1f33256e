import type { Periods, StrategyFacts, ToolFacts } from "@belay/insights";
import { z } from "zod";
import { inChainOrder } from "../charts/order.ts";
import type { ContractView } from "../policies/views.ts";
import { sumsOf } from "../queries/call-figures.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import { FailureSlot, MetFailureSlot, OutcomeSlot, SkipSlot, Slot } from "../rollups/slots.ts";
import { Tally } from "../rollups/tally.ts";
import { linkOf, triedOf } from "./source.ts";
import { histogramOf, inMinutes, type Scope } from "./sums.ts";

const LABELS = z.tuple([z.string(), z.string(), z.string()]);

/** The attempts of one strategy of one version, in one period. */
interface Attempts {
  tool: string;
  strategy: string;
  isAfter: boolean;
  tally: Tally;
  contract: ContractView | undefined;
}

export async function readTools(
  { prisma, projectId }: Scope,
  { before, after }: Periods,
  contracts: ContractView[],
): Promise<Map<string, ToolFacts>> {
  const [calls, rows] = await Promise.all([
    readTallies(prisma, { projectId, ranges: inMinutes([after]), kind: "call", by: "name" }),
    readTallies(prisma, {
      projectId,
      ranges: inMinutes([before, after]),
      kind: "attempt",
      by: ["name", "version", "strategy"],
    }),
  ]);
  const attempts = rows.map(({ name, range, tally }): Attempts => {
    const [tool, version, strategy] = LABELS.parse(JSON.parse(name));
    const contract = contracts.find((one) => one.name === tool && one.version === version);
    return { tool, strategy, isAfter: range === 1, tally, contract };
  });
  return new Map(
    calls.map(({ name, tally }) => [
      name,
      {
        fallbackServed: tally.get(Slot.fallbackServed),
        stale: tally.get(Slot.stale),
        partial: tally.get(OutcomeSlot.partial),
        troubles: sumsOf(tally, MetFailureSlot),
        strategies: strategiesOf(attempts.filter(({ tool }) => tool === name)),
      },
    ]),
  );
}

function strategiesOf(attempts: Attempts[]): StrategyFacts[] {
  const [busiest] = attempts
    .filter(({ isAfter }) => isAfter)
    .sort((a, b) => b.tally.get(Slot.count) - a.tally.get(Slot.count));
  const policies = busiest?.contract?.policy.strategies ?? [];
  const policyOf = (name: string) => policies.find((policy) => policy.name === name);
  const strategies = [...new Set(attempts.map(({ strategy }) => strategy))].map((name) => {
    const own = attempts.filter(({ strategy }) => strategy === name);
    const tally = Tally.sum(own.flatMap((one) => (one.isAfter ? one.tally : [])));
    return { name, own, tally };
  });
  return inChainOrder(
    strategies,
    policies.map(({ name }) => name),
  ).map(({ name, own, tally }) => ({
    ...linkOf({ name, tally }),
    ...triedOf(tally),
    isCache: policyOf(name)?.isCache ?? false,
    dependsOn: policyOf(name)?.dependsOn,
    budgetSkips: tally.get(SkipSlot.budget),
    failedAttempts: failedAttemptsOf(tally),
    timeouts: tally.get(FailureSlot.timeout),
    lostMs: tally.get(Slot.lostUs) / 1000,
    latency: histogramOf(tally),
    timeoutMs: policyOf(name)?.timeoutMs,
    cost: {
      before: costOf(own.filter(({ isAfter }) => !isAfter)),
      after: costOf(own.filter(({ isAfter }) => isAfter)),
    },
  }));
}

export const failedAttemptsOf = (tally: Tally) =>
  tally.get(OutcomeSlot.failed) + tally.get(OutcomeSlot.unknown);

function costOf(attempts: Attempts[]): number {
  const cost = attempts.reduce((sum, { strategy, tally, contract }) => {
    const policy = contract?.policy.strategies.find(({ name }) => name === strategy);
    return sum + tally.get(Slot.count) * (policy?.costPerCall ?? 0);
  }, 0);
  // Drops the error of binary fractions.
  return Number(cost.toPrecision(12));
}
