import { recordOutput, traceRun } from "../agent/trace-agent.ts";
import { Attr } from "../conventions.ts";
import type { JournalEntry } from "../journal/entry.ts";
import { onAbort } from "../on-abort.ts";
import { runtime } from "../runtime.ts";
import type { RecordedSpan } from "../tracing/recorded-span.ts";
import { resolveBudget } from "./budget.ts";
import type { Plan } from "./define-agent.ts";
import type { RunOptions } from "./definition.ts";
import { briefOf, escalate } from "./escalate.ts";
import { Loop } from "./loop.ts";
import type { FinishedRun, RunResult, RunState, StoppedRun, StopReason } from "./result.ts";
import { Run, type Stop } from "./run.ts";
import { openState, requestOf } from "./state.ts";
import { accountOf, STOP_CAUSES, sumUp } from "./summary.ts";

const OPTIONS = [
  "input",
  "messages",
  "resume",
  "sessionId",
  "userId",
  "tags",
  "pins",
  "budget",
  "signal",
  "context",
  "onText",
] satisfies (keyof RunOptions)[];

const OUTCOMES = {
  steps: "budget_exceeded",
  tool_calls: "budget_exceeded",
  tokens: "budget_exceeded",
  time: "budget_exceeded",
  no_progress: "budget_exceeded",
  needs_input: "needs_input",
  models_down: "failed",
  content_filter: "failed",
  unfinished_reply: "failed",
  aborted: "cancelled",
} as const satisfies Record<StopReason, StoppedRun["outcome"]>;

/** Runs an agent for a caller or, with `queued`, for the worker that claimed that entry. */
export async function execute(
  plan: Plan,
  options: RunOptions,
  queued?: JournalEntry,
): Promise<RunResult> {
  const { check, definition } = plan;
  check.knownKeys(options, OPTIONS);
  const budget = resolveBudget(check, plan.budget, options.budget);
  budget.steps = Math.min(budget.steps, runtime.stepLimit ?? Infinity);
  const state = openState(definition.name, options, check);
  const registry = plan.registry.pinned(state.pins);
  state.pins = { ...registry.pins };
  const { sessionId, userId } = state;
  const identity = { name: definition.name, input: requestOf(state), sessionId, userId };

  return traceRun({ ...identity, tags: options.tags }, async (scope, span) => {
    scope.id = state.runId;
    scope.writes.unknown ??= state.unknownWrite;
    Object.assign(state, { sessionId: scope.sessionId, userId: scope.userId });
    const run = new Run({ plan, options, state, registry, budget, scope });
    const { signal } = options;
    if (signal?.aborted) run.abort();
    const unwatch = signal && onAbort(signal, () => run.abort());
    try {
      const end = await new Loop(run).finish();
      state.unknownWrite = scope.writes.unknown;
      if (typeof end !== "string") return await stop(run, end, span, queued);
      // Its answer may yet need a person, who must not do the work again.
      if (queued) queued.brief = briefOf(run, span?.spanContext(), queued);
      return await finish(run, end, span);
    } finally {
      unwatch?.();
    }
  });
}

async function finish(
  run: Run,
  output: string,
  span: RecordedSpan | undefined,
): Promise<FinishedRun> {
  const { check } = run.plan.definition;
  const totals = totalsOf(run, span);
  const outcome = totals.calls.some(({ handoffId }) => handoffId) ? "handed_off" : "completed";
  run.scope.outcome = outcome;
  const success = await recordOutput(span, output, check && (() => check(output, totals)));
  return { ...totals, outcome, output, success };
}

async function stop(
  run: Run,
  end: Stop,
  span: RecordedSpan | undefined,
  queued: JournalEntry | undefined,
): Promise<StoppedRun> {
  const { reason, failure } = end;
  const cause = OUTCOMES[reason];
  const action = (cause !== "cancelled" && run.plan.definition.onFailure?.[cause]) || "report_gap";
  const escalation = await escalate(run, { ...end, action, span: span?.spanContext(), queued });
  const { text, by } = queued
    ? { text: accountOf(reason, run.state.calls), by: "code" as const }
    : await sumUp(run, end, escalation);

  const outcome = escalation.action === "handoff" ? "handed_off" : cause;
  run.scope.outcome = outcome;
  span?.setAttributes({
    [Attr.stopReason]: reason,
    [Attr.action]: escalation.action,
    [Attr.handoffId]: escalation.handoffId,
  });
  if (cause === "failed")
    span?.fail(failure?.type ?? reason, failure?.message ?? STOP_CAUSES[reason]);
  await recordOutput(span, text);

  const state: RunState = JSON.parse(JSON.stringify({ ...run.state, summary: text }));
  run.add({ role: "assistant", text });
  const stopped = { reason, failure, ...escalation, summaryBy: by };
  return { ...totalsOf(run, span), outcome, output: text, stopped, state };
}

function totalsOf({ state, meter }: Run, span: RecordedSpan | undefined) {
  const { messages, pins, calls, steps } = state;
  return { messages, pins, calls, steps, usage: meter.usage, traceId: span?.spanContext().traceId };
}
