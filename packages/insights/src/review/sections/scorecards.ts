import { percentileOf } from "../../statistics/histogram.ts";
import { RATES } from "../changes/measures.ts";
import type { Compared } from "../changes/screen.ts";
import { callsOf, FAILED_CALLS, pageOf, troubledCalls } from "../evidence.ts";
import type { Range } from "../periods.ts";
import type { AgentScore, Evidence, Review, ToolScore } from "../schema.ts";
import type { Facts, ToolFacts } from "../source.ts";
import type { Sums } from "../sums.ts";

type ToolCard = Review["tools"][number];

function toolScore(sums: Sums): ToolScore {
  const [failures, fallbacks, completeness] = RATES.tool;
  return {
    calls: sums.count,
    failureRate: failures.valueOf(sums),
    fallbackRate: fallbacks.valueOf(sums),
    completeness: completeness.valueOf(sums),
    p50Ms: percentileOf(sums.latency, 50),
    p95Ms: percentileOf(sums.latency, 95),
  };
}

function agentScore(sums: Sums): AgentScore {
  const [failures, failovers, success] = RATES.agent;
  return {
    runs: sums.count,
    runFailureRate: failures.valueOf(sums),
    failoverRate: failovers.valueOf(sums),
    successRate: success.valueOf(sums),
  };
}

function cardOf<Score>(
  subject: Compared,
  weeks: Sums[],
  period: Range,
  scoreOf: (sums: Sums) => Score,
) {
  return {
    name: subject.name,
    before: scoreOf(subject.before),
    after: scoreOf(subject.after),
    trend: weeks.map(scoreOf),
    evidence: pageOf(subject, period),
  };
}

export const agentCard = (agent: Compared, weeks: Sums[], period: Range) =>
  cardOf(agent, weeks, period, agentScore);

export function toolCard(tool: Compared, weeks: Sums[], period: Range, facts: Facts): ToolCard {
  const own = facts.tools.get(tool.name);
  const counted = (count: number | undefined, params: Evidence["params"]) => ({
    count: count ?? 0,
    evidence: callsOf(tool.name, period, params),
  });
  const error = facts.errors.find((group) => group.tool === tool.name);
  return {
    ...cardOf(tool, weeks, period, toolScore),
    failed: counted(tool.after.failed, FAILED_CALLS),
    fallbackServed: counted(own?.fallbackServed, { fallbackServed: "true" }),
    stale: counted(own?.stale, { stale: "true" }),
    partial: counted(own?.partial, { outcome: "partial" }),
    failures: (own ? failuresOf(tool.name, own, period) : [])
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count),
    topError: error
      ? { message: error.message, ...counted(error.count, { errorGroup: String(error.id) }) }
      : null,
  };
}

function failuresOf(tool: string, facts: ToolFacts, period: Range): ToolCard["failures"] {
  if (facts.strategies.length === 0) {
    return Object.entries(facts.troubles).map(([failure, count]) => ({
      strategy: null,
      failure,
      count,
      evidence: callsOf(tool, period, { failure }),
    }));
  }
  return facts.strategies.flatMap(({ name, troubles }) =>
    Object.entries(troubles).map(([failure, count]) => ({
      strategy: name,
      failure,
      count,
      evidence: troubledCalls(tool, period, name, failure),
    })),
  );
}
