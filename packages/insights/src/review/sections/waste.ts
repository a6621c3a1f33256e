/** What failures cost, in budgets, time, tokens and fees. */
import { sumSimple } from "simple-statistics";
import { callsOf, pageOf, tracesOf } from "../evidence.ts";
import type { Range } from "../periods.ts";
import type { Review } from "../schema.ts";
import type { AgentFacts, Facts } from "../source.ts";

const strategiesOf = ({ tools }: Facts) =>
  [...tools].flatMap(([tool, { strategies }]) =>
    strategies.map((strategy, tier) => ({ ...strategy, tool, tier })),
  );

const commonestFirst = <Row extends { count: number }>(rows: Row[]) =>
  rows.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);

export function budgetsOf(facts: Facts, period: Range): Review["budgets"] {
  const runs = facts.agents.map(({ name, budgetsSpent }) => ({
    agent: name,
    count: budgetsSpent,
    evidence: tracesOf(name, period, { runOutcome: "budget_exceeded" }),
  }));
  const skips = strategiesOf(facts).map(({ tool, name, budgetSkips }) => ({
    tool,
    strategy: name,
    count: budgetSkips,
    evidence: callsOf(tool, period, { strategy: name, skip: "budget" }),
  }));
  return { runs: commonestFirst(runs), skips: commonestFirst(skips) };
}

export function retriesOf(facts: Facts, period: Range): Review["retries"] {
  const tools = [...facts.tools].map(([tool, { strategies }]) => ({
    tool,
    count: sumSimple(strategies.map(({ failedAttempts }) => failedAttempts)),
    lostMs: sumSimple(strategies.map(({ lostMs }) => lostMs)),
    evidence: pageOf({ kind: "tool", name: tool }, period),
  }));
  const agents = facts.agents.map((agent) => ({
    agent: agent.name,
    count: agent.failedModelAttempts,
    invalidCalls: agent.invalidCalls,
    lostMs: agent.lostMs,
    estimatedTokens: tokensLost(agent),
    evidence: pageOf({ kind: "agent", name: agent.name }, period),
  }));
  return {
    tools: commonestFirst(tools).sort((a, b) => b.lostMs - a.lostMs),
    agents: agents
      .filter(({ count, invalidCalls }) => count + invalidCalls > 0)
      .sort((a, b) => b.estimatedTokens - a.estimatedTokens),
  };
}

/**
 * A failed attempt reports no usage, so this goes by the agent's mean model call: its prompt for
 * each failed attempt, and a whole turn for each call that the model had to correct.
 */
function tokensLost(agent: AgentFacts): number {
  if (agent.modelCalls === 0) return 0;
  const resent = agent.failedModelAttempts * agent.inputTokens;
  const repeated = agent.invalidCalls * (agent.inputTokens + agent.outputTokens);
  return Math.round((resent + repeated) / agent.modelCalls);
}

export function paidFallbacksOf(facts: Facts, period: Range): Review["paidFallbacks"] {
  return strategiesOf(facts)
    .flatMap(({ tool, name, tier, attempts, cost }) => {
      if (tier === 0 || cost.before + cost.after === 0) return [];
      const evidence = callsOf(tool, period, { strategy: name, stage: "tried" });
      const costs = { cost: cost.after, costBefore: cost.before };
      return { tool, strategy: name, count: attempts, ...costs, evidence };
    })
    .sort((a, b) => b.cost - a.cost);
}
