/** What each slot of a tally sums. These numbers are stored: add to them, and never reuse one. */
import type { FailureMode, Outcome, RunOutcome, SkipReason } from "@belay/sdk/conventions";
import type { FailureKind } from "../traces/passages.ts";

export const Slot = {
  /** The traces, runs, model calls, tool calls or attempts that the series is about. */
  count: 1,
  durationUs: 2,
  spans: 3,
  errorSpans: 4,
  toolCalls: 5,
  modelCalls: 6,
  inputTokens: 7,
  outputTokens: 8,
  fallbackActivations: 9,
  fallbackServed: 10,
  stale: 11,
  completenessReports: 12,
  completenessMillionths: 13,
  attempts: 14,
  /** Failed attempts that name no mode. */
  unclassifiedFailures: 15,
  hedges: 16,
  /** The calls whose data came from this strategy. */
  served: 17,
  checksPassed: 18,
  checksFailed: 19,
  /** The calls in which this strategy made an attempt. */
  reached: 20,
  /** Of attempts. Their mean is the strategy's place in its chain. */
  tiers: 21,
  steps: 22,
  /** The model calls that a model other than the first answered. */
  failovers: 23,
  /** Spent in attempts that failed, and in the waits before retries. */
  lostUs: 24,
} as const;

export const OutcomeSlot: Record<Outcome, number> = {
  ok: 40,
  partial: 41,
  empty: 42,
  failed: 43,
  unknown: 44,
  invalid: 45,
  cancelled: 46,
};

/** Always of attempts, in a call's series too. */
export const FailureSlot: Record<FailureMode, number> = {
  transient: 50,
  permanent: 51,
  timeout: 52,
  rate_limited: 53,
  partial: 54,
};

export const RunOutcomeSlot: Record<RunOutcome, number> = {
  completed: 60,
  budget_exceeded: 61,
  handed_off: 62,
  needs_input: 63,
  failed: 64,
  cancelled: 65,
};

export const SkipSlot: Record<SkipReason, number> = { budget: 70, circuit_open: 71, condition: 72 };

/** Calls in which any attempt failed that way. */
export const MetFailureSlot: Record<FailureKind, number> = {
  transient: 80,
  permanent: 81,
  timeout: 82,
  rate_limited: 83,
  partial: 84,
  unclassified: 85,
};

/** Calls that a strategy did not serve, by how its last attempt failed. */
export const FailedAsSlot: Record<FailureKind, number> = {
  transient: 90,
  permanent: 91,
  timeout: 92,
  rate_limited: 93,
  partial: 94,
  unclassified: 95,
};

export const FIRST_COMPLETENESS_SLOT = 100;
export const COMPLETENESS_STEPS = 20;

/** One bin for none at all, then twenty that each end at a multiple of 5%. */
export function completenessSlot(millionths: number): number {
  return FIRST_COMPLETENESS_SLOT + Math.ceil((millionths * COMPLETENESS_STEPS) / 1e6);
}

/** Every slot from here on is a bin of the latency histogram. */
export const FIRST_LATENCY_SLOT = 128;
