import type { StrategyFacts, ToolFacts } from "@belay/insights";
import { inChainOrder } from "../charts/order.ts";
import type { ContractView } from "../policies/views.ts";
import { sumsOf } from "../queries/call-figures.ts";
import { FailureSlot, MetFailureSlot, OutcomeSlot, SkipSlot, Slot } from "../rollups/slots.ts";
import { Totals } from "../rollups/totals.ts";
import { sumBy, type Usage, type Used } from "./read-usage.ts";
import { linkOf, triedOf } from "./source.ts";
import { histogramOf } from "./sums.ts";

/** The attempts of one strategy of one version, in one period. */
type Attempts = Used & { contract: ContractView | undefined };

export function toolFactsOf(usage: Usage, contracts: ContractView[]): Map<string, ToolFacts> {
  const attempts = sumBy(usage.attempts, ({ isAfter, tool, version, strategy }) =>
    JSON.stringify([isAfter, tool, version, strategy]),
  ).map((row): Attempts => {
    const contract = contracts.find((one) => one.name === row.tool && one.version === row.version);
    return { ...row, contract };
  });
  return new Map(
    sumBy(usage.calls, ({ tool }) => tool).map(({ tool: name, tally }) => [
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
  const placeOf = (name: string) => {
    const tier = policies.findIndex((policy) => policy.name === name);
    return busiest?.contract && tier >= 0 ? { policy: busiest.contract.hash, tier } : undefined;
  };
  const strategies = [...new Set(attempts.map(({ strategy }) => strategy))].map((name) => {
    const own = attempts.filter(({ strategy }) => strategy === name);
    const tally = Totals.sum(own.flatMap((one) => (one.isAfter ? one.tally : [])));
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
    place: placeOf(name),
    cost: {
      before: costOf(own.filter(({ isAfter }) => !isAfter)),
      after: costOf(own.filter(({ isAfter }) => isAfter)),
    },
  }));
}

export const failedAttemptsOf = (tally: Totals) =>
  tally.get(OutcomeSlot.failed) + tally.get(OutcomeSlot.unknown);

function costOf(attempts: Attempts[]): number {
  const cost = attempts.reduce((sum, { strategy, tally, contract }) => {
    const policy = contract?.policy.strategies.find(({ name }) => name === strategy);
    return sum + tally.get(Slot.count) * (policy?.costPerCall ?? 0);
  }, 0);
  // Drops the error of binary fractions.
  return Number(cost.toPrecision(12));
}
