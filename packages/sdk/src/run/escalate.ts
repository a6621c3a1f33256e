import type { SpanContext } from "@opentelemetry/api";
import { MAX_HISTORY } from "../agent/run-scope.ts";
import { writeBrief } from "../contract/brief.ts";
import { actionOf, afterSetback } from "../contract/conclude.ts";
import { expectRetry } from "../contract/retry-queue.ts";
import type { Action } from "../conventions.ts";
import { hashText } from "../hash.ts";
import { currentJournal } from "../journal/current-journal.ts";
import { type Brief, type JournalEntry, MAX_TEXT_CHARS, newEntry } from "../journal/entry.ts";
import { holdingTime, runtime } from "../runtime.ts";
import type { Run, Stop } from "./run.ts";
import { requestOf } from "./state.ts";
import { accountOf, type Escalation } from "./summary.ts";

export interface Setback extends Stop {
  action: Action;
  span: SpanContext | undefined;
  /** The entry that a worker took this run from. */
  queued: JournalEntry | undefined;
}

/** Queues a run that stopped, or hands it off. One whose state is too large to queue is handed off. */
export async function escalate(run: Run, setback: Setback): Promise<Escalation> {
  const { reason, failure, action, span, queued } = setback;
  if (action === "report_gap" && !queued) return { action };
  const { plan, state, options } = run;
  const nowMs = runtime.clock.now();
  const stateJson = JSON.stringify(state);
  const entry: JournalEntry = {
    ...(queued ?? draftEntry(run, nowMs)),
    brief: briefOf(run, span, queued),
    exactArguments: stateJson.length <= MAX_TEXT_CHARS ? stateJson : undefined,
  };
  const isLasting = reason === "no_progress" || reason === "content_filter";
  const ended = afterSetback(
    entry,
    {
      // A write in doubt has a handoff of its own.
      isUnknown: false,
      failure: {
        mode: failure?.mode ?? (isLasting ? "permanent" : "transient"),
        message: [accountOf(reason, state.calls), failure?.message].filter(Boolean).join("\n"),
        retryAfterMs: failure?.retryAfterMs,
      },
      action,
      queueRetry: plan.queueRetry,
      needsContext: options.context !== undefined,
    },
    nowMs,
  );
  const isKept = await holdingTime(currentJournal().put(ended));
  if (ended.retry) expectRetry(ended.id, ended.retry, options.context);
  // The user must not be promised a handoff that this process could take with it.
  return isKept || queued ? actionOf(ended) : { action: "report_gap" };
}

/** It tells of the run's earlier rounds too. */
export function briefOf(
  { plan, state, scope }: Run,
  span: SpanContext | undefined,
  queued: JournalEntry | undefined,
): Brief {
  const brief = writeBrief({
    queue: plan.definition.handoffQueue,
    arguments: { request: requestOf(state) },
    run: scope,
    sessionId: scope.sessionId,
    span,
  });
  const history = [...(queued?.brief?.history ?? []), ...brief.history];
  return { ...brief, history: history.slice(-MAX_HISTORY) };
}

function draftEntry({ plan, state }: Run, nowMs: number): JournalEntry {
  const entry = newEntry(nowMs);
  return {
    ...entry,
    kind: "run",
    tool: state.agent,
    toolVersion: plan.version,
    key: entry.id,
    argumentsHash: hashText(state.runId),
  };
}
