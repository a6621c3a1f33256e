/** Works out what a call's spans imply of each attempt, and do not state. */
import type { FailureMode } from "@belay/sdk/conventions";
import type { ChainPolicy } from "@belay/sdk/protocol";
import type { RecordedAttempt, RecordedCall } from "./sample.ts";

/** A span's timeout is rounded, and a timer may fire a moment early. */
const CLOCK_SLACK_MS = 2;

/** What an attempt follows, as far as that bears on how it goes. */
export interface Circumstances {
  tier: number;
  attempt: number;
  /** How its strategy's last attempt failed or, for a first attempt, the last one of the call. */
  after: FailureMode | undefined;
  /** A supplement that is asked only for what is missing. */
  isNarrowed: boolean;
}

export interface Step extends RecordedAttempt, Circumstances {
  /** Its call's place in the sample. */
  position: number;
  /** It was timed out or cancelled, so it says only "longer than this". */
  isCutShort: boolean;
  hasNextPage: boolean;
  /** The completeness of the call's data, before and after this attempt. */
  gatheredBefore: number;
  gatheredAfter: number;
  /** The wait before its strategy's next attempt, if there was one. */
  nextBackoffMs: number | undefined;
  /** A busy process is late to see an attempt's deadline, and the end of the wait after it. */
  lateMs: number;
  waitLateMs: number;
  /** A rule of the tool ended the chain. Only the planner can show this and `retry`: see `study`. */
  isFinal: boolean;
  /** Why a retry that its policy allowed was not made. */
  retry: "too_late" | "refused" | undefined;
}

export const hasData = ({ outcome }: Pick<RecordedAttempt, "outcome">) =>
  outcome === "ok" || outcome === "partial";

const endOf = ({ offsetMs, durationMs }: RecordedAttempt) => offsetMs + durationMs;

/** In the order of their ends. */
export function stepsOf(policy: ChainPolicy, call: RecordedCall, position: number): Step[] {
  const attempts = call.attempts.toSorted(
    (a, b) => (a.tier === b.tier ? a.attempt - b.attempt : endOf(a) - endOf(b)) || a.tier - b.tier,
  );
  const lastData = attempts.findLast(hasData);
  const steps: Step[] = [];
  let gathered = 0;
  for (const recorded of attempts) {
    const { tier, attempt, failure, outcome, durationMs, timeoutMs = Infinity } = recorded;
    const strategy = policy.strategies[tier];
    const next = attempts.find((other) => other.tier === tier && other.attempt === attempt + 1);
    const before = steps.findLast((step) => attempt === 1 || step.tier === tier);
    const isNarrowed = strategy?.supplement === true && gathered > 0;
    const isTimedOut = failure === "timeout" && durationMs >= timeoutMs - CLOCK_SLACK_MS;
    const isCutShort = isTimedOut || outcome === "cancelled";
    // An answer that beat a late timer was in time.
    const inTimeMs = Math.min(durationMs, timeoutMs + (isCutShort ? 0.5 : -0.5));
    const gatheredBefore = gathered;
    if (hasData(recorded)) {
      const final = call.completeness ?? 1;
      const estimate = gather(gathered, recorded, isNarrowed, before?.hasNextPage && attempt > 1);
      gathered = recorded === lastData ? final : Math.min(final, estimate);
    }
    steps.push({
      tier,
      attempt,
      outcome,
      failure,
      completeness: recorded.completeness,
      offsetMs: recorded.offsetMs,
      durationMs: inTimeMs,
      lateMs: durationMs - inTimeMs,
      waitLateMs: next ? Math.max(0, next.offsetMs - endOf(recorded) - (next.backoffMs ?? 0)) : 0,
      timeoutMs: recorded.timeoutMs,
      backoffMs: recorded.backoffMs,
      retryAfterMs: recorded.retryAfterMs,
      after: before?.failure,
      isNarrowed,
      position,
      isCutShort,
      hasNextPage: hasData(recorded) && (strategy?.maxPages ?? 1) > 1 && next?.backoffMs === 0,
      gatheredBefore,
      gatheredAfter: gathered,
      nextBackoffMs: next && (next.backoffMs ?? 0),
      isFinal: false,
      retry: undefined,
    });
  }
  return steps;
}

/** Spans do not say which items an answer had, so two are taken to overlap unless they cannot. */
export function gather(
  gathered: number,
  { completeness = 1 }: Pick<RecordedAttempt, "completeness">,
  isNarrowed: boolean,
  isApart = false,
): number {
  if (completeness === 1) return 1;
  if (isNarrowed) return gathered + (1 - gathered) * completeness;
  return isApart ? Math.min(1, gathered + completeness) : Math.max(gathered, completeness);
}
