import type { SkipReason } from "@belay/sdk/conventions";
import type { ChainPolicy } from "@belay/sdk/protocol";
import type { RecordedCall } from "./sample.ts";
import type { Circumstances, Step } from "./steps.ts";

/** A recorded call, ready to be replayed. */
export interface Case {
  call: RecordedCall;
  steps: Step[];
  /** The one that it ran under. */
  policy: ChainPolicy;
  /** Whether the tool joins its strategies' answers, and holds thresholds against the whole. */
  merges: boolean;
}

/** How an attempt goes. One that is cut short does not end by itself. */
export type Reply = Pick<
  Step,
  | "outcome"
  | "failure"
  | "completeness"
  | "durationMs"
  | "retryAfterMs"
  | "isCutShort"
  | "isFinal"
  | "hasNextPage"
  | "gatheredBefore"
  | "gatheredAfter"
>;

export const HANGS: Reply = {
  outcome: "failed",
  failure: "timeout",
  completeness: 0,
  durationMs: Infinity,
  retryAfterMs: undefined,
  isCutShort: true,
  isFinal: false,
  hasNextPage: false,
  gatheredBefore: Number.NaN,
  gatheredAfter: Number.NaN,
};

/** Answers a replay's questions where the call's own record may not. `own` is that record. */
export interface Witness {
  /** Of a strategy that the call did not reach. */
  refusal(asked: Circumstances): SkipReason | undefined;
  reply(asked: Circumstances, own: Step | undefined): Reply;
  /** How an attempt went on, once it has outlasted the time at which `reply` was cut short. */
  outlast(asked: Circumstances, reply: Reply): Reply;
  /** These two are asked of a retry that was not made. */
  jitter(own: Step | undefined): number;
  mayRetry(own: Step | undefined): boolean;
  /** Whether `reconcile` finds that a write happened, where the recorded call did not ask. */
  reconciles(tier: number): boolean;
  /** Whether two partial answers hold different items, where the recorded call did not join them. */
  areApart(tier: number): boolean;
}
