import type { SpanView } from "@belay/ingest";
import { readContent } from "@belay/ingest/content";
import { Attr } from "@belay/sdk/conventions";
import type { Account, CallRecord } from "./account.ts";

const RUN_LIMITS = ["steps", "tool_calls", "tokens", "time"] as const;
/** As many as stop a run of `runAgent`. */
const LOOP_REPEATS = 3;

/** Something that a run's status does not show. `spanId` is where to look. */
export type Flag = { spanId: string } & (
  | { kind: "false_success"; tool: string; outcome: "failed" | "unknown" }
  | { kind: "loop"; tool: string; times: number }
  | { kind: "no_progress" }
  | { kind: "run_budget"; limit: (typeof RUN_LIMITS)[number] | undefined }
  | { kind: "call_budget"; tool: string }
);

/** The gravest first. */
export function findFlags({ spans, calls }: Account): Flag[] {
  const runs = spans.filter(({ fact }) => fact.role === "run");
  const loops = findLoops(calls);
  const stalls = runs.filter(({ attributes }) => attributes[Attr.stopReason] === "no_progress");
  return [
    ...findFalseSuccesses(calls),
    ...(loops.length > 0
      ? loops
      : stalls.map(({ spanId }): Flag => ({ kind: "no_progress", spanId }))),
    ...runs.flatMap(runBudgetFlag),
    ...calls.flatMap(callBudgetFlag),
  ];
}

/** A write that is made again with the same arguments, and answers, has been made good. */
function findFalseSuccesses(calls: readonly CallRecord[]): Flag[] {
  const open = new Map<string, Flag>();
  for (const { span, fact, run } of calls) {
    if (!fact.isWrite || !run || !endedAsSuccess(run)) continue;
    const { spanId, tool, outcome } = fact;
    const key = JSON.stringify([tool, readContent(span).arguments ?? spanId]);
    if (outcome === "ok") open.delete(key);
    if (outcome !== "failed" && outcome !== "unknown") continue;
    // A later refusal does not settle whether the first one happened.
    if (outcome === "failed" && open.has(key)) continue;
    open.set(key, { kind: "false_success", spanId, tool, outcome });
  }
  return [...open.values()];
}

function endedAsSuccess({ fact }: SpanView): boolean {
  return fact.role === "run" && (fact.success ?? fact.outcome === "completed");
}

interface Progress {
  seen: Set<string>;
  /** Of each call, since the run last learned something new. */
  repeats: Map<string, number>;
}

/** One call with one result, again and again, with nothing new in between. */
function findLoops(calls: readonly CallRecord[]): Flag[] {
  const runs = new Map<SpanView | undefined, Progress>();
  const loops = new Map<string, Flag>();
  for (const { span, fact, run } of calls) {
    const { arguments: given, result, error } = readContent(span);
    if (given === undefined) continue;
    const progress = runs.get(run) ?? { seen: new Set(), repeats: new Map() };
    runs.set(run, progress);
    const key = [run?.spanId, fact.tool, given, fact.outcome, result ?? error].join("\0");
    if (!progress.seen.has(key)) progress.repeats.clear();
    progress.seen.add(key);
    const times = (progress.repeats.get(key) ?? 0) + 1;
    progress.repeats.set(key, times);
    if (times < LOOP_REPEATS) continue;
    loops.set(key, { kind: "loop", spanId: span.spanId, tool: fact.tool, times });
  }
  return [...loops.values()];
}

/** A run that was then handed off has another outcome, and still names its limit. */
function runBudgetFlag({ spanId, fact, attributes }: SpanView): Flag[] {
  const reason = attributes[Attr.stopReason];
  const limit = RUN_LIMITS.find((name) => name === reason);
  const isUnnamed = !reason && fact.role === "run" && fact.outcome === "budget_exceeded";
  return limit || isUnnamed ? [{ kind: "run_budget", spanId, limit }] : [];
}

function callBudgetFlag({ span, fact }: CallRecord): Flag[] {
  if (fact.outcome === "ok" || fact.outcome === "empty") return [];
  const budgetMs = span.attributes[Attr.budgetMs];
  // A timer may fire a little before the span's clock says that it is due.
  const isSpent = typeof budgetMs === "number" && fact.durationNs / 1e6 >= 0.99 * budgetMs;
  return isSpent || fact.skips.some(({ reason }) => reason === "budget")
    ? [{ kind: "call_budget", spanId: span.spanId, tool: fact.tool }]
    : [];
}
