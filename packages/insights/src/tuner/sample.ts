/** What the tuner is given. Times are in milliseconds. */
import type { FailureMode, Outcome, SkipReason } from "@belay/sdk/conventions";
import type { PolicyDocument } from "@belay/sdk/protocol";

export interface RecordedAttempt {
  tier: number;
  attempt: number;
  outcome: Outcome;
  failure: FailureMode | undefined;
  /** Of what this attempt was asked for. */
  completeness: number | undefined;
  /** From the start of the call. */
  offsetMs: number;
  durationMs: number;
  timeoutMs: number | undefined;
  backoffMs: number | undefined;
  retryAfterMs: number | undefined;
}

export interface RecordedCall {
  outcome: Outcome;
  completeness: number | undefined;
  durationMs: number;
  fallbackActivated: boolean;
  attempts: readonly RecordedAttempt[];
  skips: readonly { strategy: string; reason: SkipReason }[];
}

/** Calls that ran under one policy, oldest first. None is invalid or cancelled. */
export interface Sample {
  document: PolicyDocument;
  calls: readonly RecordedCall[];
}
