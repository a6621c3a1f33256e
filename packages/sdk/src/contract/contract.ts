import type { ChainPolicy } from "../chain/policy.ts";
import type { Action, Effect } from "../conventions.ts";

/** How a call can end without an answer. */
export type Situation = "timeout" | "error" | "unknown";

/** What a tool has decided about its failures, as it was stated. */
export interface ContractPolicy {
  /** False for another framework's tool that was wrapped without saying what it does. */
  declared: boolean;
  idempotent: boolean | undefined;
  onFailure: Partial<Record<Situation, Action>>;
  handoffQueue: string | undefined;
  reconciles: boolean;
  queueRetry: QueueRetryPolicy;
}

export interface QueueRetryPolicy {
  /** Before the first retry. It doubles for each that fails. */
  delayMs: number;
  /** From the first failure, after which it is handed off. */
  expiresAfterMs: number;
}

/** A tool's policy as the server is sent it. */
export interface PolicyDocument {
  formatVersion: 1;
  name: string;
  version: string;
  description: string;
  policy: ChainPolicy;
}

export const DEFAULT_QUEUE = "default";
export const DEFAULT_QUEUE_RETRY: QueueRetryPolicy = {
  delayMs: 60_000,
  expiresAfterMs: 86_400_000,
};

export const SITUATIONS = {
  read: ["timeout", "error"],
  write: ["error", "unknown"],
} as const satisfies Record<Effect, readonly Situation[]>;

type Contracted = Pick<ChainPolicy, "effect" | "contract">;

/** What is done when nothing was decided, and after a `retry_once` that failed too. */
export function lastResort(effect: Effect): Action {
  return effect === "read" ? "report_gap" : "handoff";
}

/**
 * What is really done. A write that may have happened is handed off whatever its contract says,
 * unless it is idempotent and to be retried: only a person can lift its guard.
 */
export function actionFor({ effect, contract }: Contracted, situation: Situation): Action {
  const stated = contract.onFailure[situation] ?? lastResort(effect);
  const isSafe = situation !== "unknown" || (contract.idempotent && stated !== "report_gap");
  return isSafe ? stated : "handoff";
}

export function mayTake(policy: Contracted, action: Action): boolean {
  return SITUATIONS[policy.effect].some((situation) => actionFor(policy, situation) === action);
}
