/** The chance that no call of a run fails: as its tools predict, were they independent, and as it was. */
import { product } from "simple-statistics";
import { FAILED_CALLS, pageOf, tracesOf } from "../evidence.ts";
import type { Range } from "../periods.ts";
import type { Review } from "../schema.ts";
import type { Facts, ToolUse } from "../source.ts";

export function availabilityOf({ agents }: Facts, period: Range): Review["availability"] {
  return agents
    .flatMap(({ name, runs, runsWithFailedCall, tools }) => {
      const used = tools.filter(({ settled }) => settled > 0);
      if (runs === 0 || used.length === 0) return [];
      const factors = used
        .map((use) => factorOf(use, runs, period))
        .sort(
          (a, b) => a.withFallbacks - b.withFallbacks || a.withoutFallbacks - b.withoutFallbacks,
        );
      return {
        agent: name,
        runs,
        withFallbacks: product(factors.map((factor) => factor.withFallbacks)),
        withoutFallbacks: product(factors.map((factor) => factor.withoutFallbacks)),
        // A run that began just before the period may have its calls within it.
        measured: Math.max(0, runs - runsWithFailedCall) / runs,
        tools: factors,
        evidence: tracesOf(name, period, FAILED_CALLS),
      };
    })
    .sort((a, b) => a.measured - b.measured || b.runs - a.runs);
}

function factorOf({ tool, settled, failed, primaryFailed }: ToolUse, runs: number, period: Range) {
  const callsPerRun = settled / runs;
  // A fractional power would let a broken tool that one run in a hundred calls sink them all.
  const chanceOfNone = (failures: number) => {
    const rate = Math.min(failures / settled, 1);
    return (1 - rate) ** Math.floor(callsPerRun) * (1 - (callsPerRun % 1) * rate);
  };
  return {
    tool,
    callsPerRun,
    withFallbacks: chanceOfNone(failed),
    withoutFallbacks: chanceOfNone(primaryFailed),
    evidence: pageOf({ kind: "tool", name: tool }, period),
  };
}
