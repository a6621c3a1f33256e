import type { Route } from "./planner.ts";
import type { ChainPolicy } from "./policy.ts";
import { attemptTimeoutMs, backoffMs } from "./timing.ts";

interface FailedAttempt {
  tier: number;
  attempt: number;
  retryAfterMs: number | undefined;
}

export type RetryRoute = Route & { backoffMs: number };

/** A contract's `retry_once`: one more attempt of the strategy that failed last, if its wait fits. */
export function retryOnceRoute(
  whole: ChainPolicy,
  last: FailedAttempt,
  elapsedMs: number,
  random: () => number,
): RetryRoute | undefined {
  const policy: ChainPolicy = {
    ...whole,
    heldBackMs: whole.contract.reconciles ? whole.heldBackMs / 2 : 0,
    strategies: whole.strategies.map((strategy) => ({
      ...strategy,
      reserveMs: 0,
      retry: { ...strategy.retry, attempts: 1 },
    })),
  };
  const strategy = policy.strategies[last.tier];
  if (!strategy) return undefined;
  // The wait must leave the attempt most of the time that was held back for it.
  const longestMs = (policy.budgetMs - policy.heldBackMs - elapsedMs) / 4;
  const waitMs =
    last.retryAfterMs ??
    Math.floor(Math.max(0, Math.min(longestMs, backoffMs(strategy.retry, 1, random()))));
  if (attemptTimeoutMs(policy, strategy, elapsedMs + waitMs) === undefined) return undefined;
  return { policy, onlyTier: last.tier, attemptsMade: last.attempt, backoffMs: waitMs };
}
