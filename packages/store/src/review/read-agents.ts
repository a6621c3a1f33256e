import type { AgentFacts, Range } from "@belay/insights";
import type { ContractView } from "../policies/views.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import type { SeriesKind } from "../rollups/series.ts";
import { OutcomeSlot, RunOutcomeSlot, Slot } from "../rollups/slots.ts";
import { Totals } from "../rollups/totals.ts";
import { countRunsWithFailedCall, toolUseOf } from "./read-tool-use.ts";
import { failedAttemptsOf } from "./read-tools.ts";
import { sumBy, type Usage } from "./read-usage.ts";
import { inMinutes, type Scope } from "./sums.ts";

export async function readAgents(
  scope: Scope,
  period: Range,
  pendingUsage: Promise<Usage>,
  pendingContracts: Promise<ContractView[]>,
): Promise<AgentFacts[]> {
  const { prisma, projectId } = scope;
  async function read(kind: SeriesKind) {
    const ranges = inMinutes([period]);
    const rows = await readTallies(prisma, { projectId, ranges, kind, by: "agent" });
    return new Map(rows.map(({ name, tally }) => [name, tally]));
  }
  const [usage, contracts, runs, work, attempts, spoilt] = await Promise.all([
    pendingUsage,
    pendingContracts,
    read("run"),
    read("trace"),
    read("failover"),
    countRunsWithFailedCall(scope, period),
  ]);
  const uses = toolUseOf(usage, contracts);
  const calls = new Map(
    sumBy(usage.calls, ({ agent }) => agent).map((row) => [row.agent, row.tally]),
  );
  return [...runs].flatMap(([name, run]) => {
    const own = (tallies: Map<string, Totals>) => tallies.get(name) ?? Totals.NONE;
    if (name === "") return [];
    return {
      name,
      runs: run.get(Slot.count),
      runsWithFailedCall: spoilt.get(name) ?? 0,
      tools: uses.get(name) ?? [],
      budgetsSpent: run.get(RunOutcomeSlot.budget_exceeded),
      modelCalls: own(work).get(Slot.modelCalls),
      inputTokens: own(work).get(Slot.inputTokens),
      outputTokens: own(work).get(Slot.outputTokens),
      failedModelAttempts: failedAttemptsOf(own(attempts)),
      lostMs: own(attempts).get(Slot.lostUs) / 1000,
      invalidCalls: own(calls).get(OutcomeSlot.invalid),
    };
  });
}
