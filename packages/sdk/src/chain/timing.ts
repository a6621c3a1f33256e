import type { ChainPolicy, RetryPolicy, StrategyPolicy } from "./policy.ts";

/** An attempt with less of the budget than this is more likely to add load than an answer. */
const USEFUL_SHARE_OF_BUDGET = 0.01;

/**
 * The timeout of an attempt that starts `atMs` into the call, after time is held back for the
 * strategies behind it. Undefined when too little is left to be of use.
 */
export function attemptTimeoutMs(
  policy: ChainPolicy,
  strategy: StrategyPolicy,
  atMs: number,
): number | undefined {
  let leftMs = policy.budgetMs - policy.heldBackMs - atMs;
  for (let tier = policy.strategies.length - 1; tier >= 0; tier--) {
    const later = policy.strategies[tier];
    if (!later || later === strategy) break;
    leftMs -= later.reserveMs;
  }
  const timeoutMs = strategy.timeoutMs ?? policy.budgetMs;
  // Halved, so that a timer that fires a little late does not cost a strategy its turn.
  const statedNeedMs = Math.min(timeoutMs, strategy.reserveMs || timeoutMs) / 2;
  const usefulMs = Math.min(statedNeedMs, policy.budgetMs * USEFUL_SHARE_OF_BUDGET);
  return leftMs >= usefulMs ? Math.min(timeoutMs, leftMs) : undefined;
}

/** Exponential backoff with full jitter, after the `failures`-th failure in a row. */
export function backoffMs(retry: RetryPolicy, failures: number, random: number): number {
  const doublings = Math.min(failures - 1, 64);
  return Math.floor(random * Math.min(retry.maxDelayMs, retry.baseDelayMs * 2 ** doublings));
}
