import type { SpanContext } from "@opentelemetry/api";
import { MAX_HISTORY } from "../agent/run-scope.ts";
import { writeBrief } from "../contract/brief.ts";
import { actionOf, afterSetback } from "../contract/conclude.ts";
import { expectRetry } from "../contract/retry-queue.ts";
import type { Action } from "../conventions.ts";
import { hashText } from "../hash.ts";
import { currentJournal } from "../journal/current-journal.ts";
import { type JournalEntry, MAX_TEXT_CHARS } from "../journal/entry.ts";
import { holdingTime, runtime } from "../runtime.ts";
import type { Run, Stop } from "./run.ts";
import { requestOf } from "./state.ts";
import { accountOf, type Escalation } from "./summary.ts";

const HOLD_MS = 86_400_000;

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
  const { plan, state, scope, options } = run;
  const nowMs = runtime.clock.now();
  const brief = writeBrief({
    queue: plan.definition.handoffQueue,
    arguments: { request: requestOf(state) },
    run: scope,
    sessionId: scope.sessionId,
    span,
  });
  brief.history = [...(queued?.brief?.history ?? []), ...brief.history].slice(-MAX_HISTORY);
  const stateJson = JSON.stringify(state);
  const entry: JournalEntry = {
    ...(queued ?? draftEntry(run, nowMs)),
    brief,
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

function draftEntry({ plan, state }: Run, nowMs: number): JournalEntry {
  const id = crypto.randomUUID();
  return {
    id,
    kind: "run",
    tool: state.agent,
    toolVersion: plan.version,
    key: id,
    argumentsHash: hashText(state.runId),
    state: "in_flight",
    round: 0,
    mayHaveHappened: false,
    handedOff: false,
    createdAtMs: nowMs,
    updatedAtMs: nowMs,
    holdMs: HOLD_MS,
  };
}
