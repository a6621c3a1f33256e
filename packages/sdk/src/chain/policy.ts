import type { ContractPolicy } from "../contract/contract.ts";
import type { Effect, FailureMode } from "../conventions.ts";

/** A tool's settings as plain data, with every default filled in. */
export interface ChainPolicy {
  effect: Effect;
  budgetMs: number;
  retryCap: RetryCapPolicy | false;
  strategies: readonly StrategyPolicy[];
  contract: ContractPolicy;
  /** What the chain must leave of the budget for `reconcile` and `retry_once`. */
  heldBackMs: number;
}

export interface StrategyPolicy {
  name: string;
  timeoutMs: number | undefined;
  reserveMs: number;
  retry: RetryPolicy;
  minCompleteness: number;
  maxAgeMs: number | undefined;
  maxPages: number;
  supplement: boolean;
  hedgeAfterMs: number | undefined;
  onNotFound: "fail" | "empty";
  onEmpty: "answer" | "next";
  isCache: boolean;
  dependsOn: string | undefined;
  breaker: BreakerPolicy | false;
  costPerCall: number | undefined;
}

export interface RetryPolicy {
  /** The first try counts as one. */
  attempts: number;
  /** The longest first wait. It doubles each time, and each wait is a random share of it. */
  baseDelayMs: number;
  maxDelayMs: number;
  on: readonly FailureMode[];
}

export interface BreakerPolicy {
  /** How many transient failures or timeouts in a row open it. */
  failures: number;
  /** How long it stays open before one probe goes through. */
  cooldownMs: number;
}

/** In any 10 s, a strategy retries at most `minRetries` times plus `share` of its first tries. */
export interface RetryCapPolicy {
  share: number;
  minRetries: number;
}

export const DEFAULT_BUDGET_MS = 10_000;
export const DEFAULT_MIN_COMPLETENESS = 0.5;
export const DEFAULT_RETRY: RetryPolicy = {
  attempts: 3,
  baseDelayMs: 1000,
  maxDelayMs: 30_000,
  on: ["transient", "rate_limited"],
};
export const DEFAULT_BREAKER: BreakerPolicy = { failures: 10, cooldownMs: 10_000 };
export const DEFAULT_RETRY_CAP: RetryCapPolicy = { share: 0.2, minRetries: 100 };
