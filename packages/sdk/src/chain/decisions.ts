import type { FailureMode, SkipReason } from "../conventions.ts";

/** What the planner wants done next. Times are milliseconds into the call. */
export type Decision =
  | StartDecision
  | { action: "skip"; tier: number; reason: SkipReason }
  /** The running attempt's time is up. Report that as a timeout. */
  | { action: "expire"; tier: number }
  /** The running attempt is no longer needed. */
  | { action: "cancel"; tier: number }
  /** Ask again at this time, or sooner after a report. */
  | { action: "wait"; untilMs: number }
  | { action: "finish" };

export interface StartDecision {
  action: "start";
  tier: number;
  attempt: number;
  timeoutMs: number;
  backoffMs: number;
  hedge: boolean;
}

/** How an attempt ended, as far as the planner needs to know. */
export type Report =
  | {
      kind: "data";
      /** Of everything gathered so far. */
      completeness: number;
      accepted: boolean;
      hasNextPage: boolean;
    }
  | { kind: "empty" }
  | {
      kind: "failure";
      mode: FailureMode;
      retryAfterMs?: number | undefined;
      /** Nothing more may be tried: a write may have happened, or a rule forbids the call. */
      final?: boolean;
    };

/** What the planner cannot know from its own call. */
export interface Gates {
  /** Asked just before each attempt. */
  refusal(tier: number, attempt: number): SkipReason | undefined;
  /** Asked before the wait that leads to a retry. */
  mayRetry(tier: number): boolean;
  random(): number;
}
