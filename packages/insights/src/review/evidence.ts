import { segmentOf } from "../segment.ts";
import type { Measure } from "./changes/measures.ts";
import { isoRange, type Range } from "./periods.ts";
import type { Evidence, Metric } from "./schema.ts";
import type { Subject } from "./source.ts";

type Params = Evidence["params"];

export const FAILED_CALLS = { outcome: "failed,unknown" };

const BAD: Record<Metric, Params> = {
  failure_rate: FAILED_CALLS,
  fallback_rate: { fallback: "true" },
  completeness: { maxCompleteness: "0.999999" },
  latency: {},
  run_failure_rate: { runOutcome: "failed,budget_exceeded" },
  failover_rate: { failover: "true" },
  success_rate: { success: "false" },
};

export function pageOf({ kind, name }: Subject, range: Range): Evidence {
  return { page: kind, name, params: isoRange(range) };
}

export function callsOf(tool: string, range: Range, params: Params): Evidence {
  return { page: "calls", params: { tool, ...params, ...isoRange(range) } };
}

export function tracesOf(agent: string, range: Range, params: Params): Evidence {
  return { page: "traces", params: { withAgent: agent, ...params, ...isoRange(range) } };
}

export function troubledCalls(tool: string, range: Range, strategy: string, trouble: string) {
  const filter = trouble === "circuit_open" ? "skip" : "failure";
  return callsOf(tool, range, { strategy, [filter]: trouble });
}

/** The calls or traces that the measure counts as bad. */
export function badOnes(subject: Subject, range: Range, { metric, slowMs }: Measure): Evidence {
  const params = slowMs === undefined ? BAD[metric] : { minMs: slowMs.toFixed(1) };
  return (subject.kind === "tool" ? callsOf : tracesOf)(subject.name, range, params);
}

/** The `tool` and `agent` of a finding. */
export function namesOf({ kind, name }: Subject) {
  return { tool: kind === "tool" ? name : null, agent: kind === "agent" ? name : null };
}

/** The path and query of the dashboard's page. */
export function pathOf({ page, name, params }: Evidence, project: string): string {
  const section = page === "tool" || page === "agent" ? `${page}s` : page;
  const segment = name && `/${segmentOf(name)}`;
  return `/${section}${segment ?? ""}?${new URLSearchParams({ project, ...params })}`;
}
