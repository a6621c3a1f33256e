import type { Failure } from "../classify/failure.ts";
import type { Action } from "../conventions.ts";
import type { JournalEntry } from "../journal/entry.ts";
import { tidy } from "../journal/transitions.ts";
import { clip } from "./brief.ts";
import type { QueueRetryPolicy } from "./contract.ts";

export interface Setback {
  isUnknown: boolean;
  failure: Pick<Failure, "mode" | "message" | "forModel" | "retryAfterMs">;
  action: Action | undefined;
  queueRetry: QueueRetryPolicy;
  /** The strategy that may have acted. */
  strategy?: string;
  needsContext: boolean;
}

const MAX_MESSAGE_CHARS = 2000;
const MAX_QUEUE_DELAY_MS = 3_600_000;

/** The entry after a try that gave no answer: queued, handed off, or simply failed. */
export function afterSetback(entry: JournalEntry, setback: Setback, nowMs: number): JournalEntry {
  const { isUnknown, failure, action } = setback;
  const ended: JournalEntry = {
    ...entry,
    state: isUnknown ? "unknown" : "failed",
    mayHaveHappened: isUnknown,
    updatedAtMs: nowMs,
    failure: {
      mode: failure.mode,
      message: clip(failure.message, MAX_MESSAGE_CHARS),
      forModel: failure.forModel && clip(failure.forModel, MAX_MESSAGE_CHARS),
    },
  };
  const retry = action === "queue_retry" ? nextRetry(entry, setback, nowMs) : undefined;
  if (retry) return { ...ended, state: "queued", retry, deadlineMs: retry.expiresAtMs };
  // Nobody is waiting to be told of a queued retry's failure, so a person must be.
  return tidy({ ...ended, handedOff: action !== "report_gap" || entry.round > 0 });
}

function nextRetry(entry: JournalEntry, setback: Setback, nowMs: number): JournalEntry["retry"] {
  const { failure, queueRetry, needsContext } = setback;
  if (entry.exactArguments === undefined || (entry.round > 0 && failure.mode === "permanent"))
    return undefined;
  const doubledMs = Math.min(
    queueRetry.delayMs * 2 ** entry.round,
    Math.max(queueRetry.delayMs, MAX_QUEUE_DELAY_MS),
  );
  const dueAtMs = nowMs + Math.max(doubledMs, failure.retryAfterMs ?? 0);
  const expiresAtMs = entry.retry?.expiresAtMs ?? nowMs + queueRetry.expiresAfterMs;
  const strategy = entry.retry?.strategy ?? setback.strategy;
  return dueAtMs < expiresAtMs ? { dueAtMs, expiresAtMs, strategy, needsContext } : undefined;
}

export function afterSuccess(
  entry: JournalEntry,
  result: JournalEntry["result"],
  nowMs: number,
): JournalEntry {
  return tidy({ ...entry, state: "done", failure: undefined, result, updatedAtMs: nowMs });
}

/** What the caller is to be told was done about it. */
export function actionOf({ state, handedOff, resolution, id }: JournalEntry): {
  action: Action;
  handoffId?: string;
} {
  if (handedOff && !resolution) return { action: "handoff", handoffId: id };
  return { action: state === "queued" ? "queue_retry" : "report_gap" };
}
