/** What the log of a finished chain says of the call, whether it is live or replayed. */
import type { Outcome, SkipReason } from "../conventions.ts";
import type { ChainPolicy } from "./policy.ts";

interface Logged {
  tier: number;
  outcome: Outcome;
  failure?: unknown;
}

const isSource = ({ strategies }: ChainPolicy, { tier }: Logged) => !strategies[tier]?.isCache;

/** The attempt whose failure is the call's. A cache that is down says nothing of the real sources. */
export function lastFailed<Attempt extends Logged>(
  policy: ChainPolicy,
  attempts: readonly Attempt[],
): Attempt | undefined {
  return attempts.findLast((attempt) => attempt.failure && isSource(policy, attempt));
}

/**
 * The attempt on whose word there is nothing. One that passes its `empty` on is believed only if
 * every other source could be checked too, and a cache's miss proves nothing.
 */
export function vouchedEmpty<Attempt extends Logged>(
  policy: ChainPolicy,
  attempts: readonly Attempt[],
  skipped: readonly { reason: SkipReason }[],
): Attempt | undefined {
  const lastOfTier = [...new Map(attempts.map((attempt) => [attempt.tier, attempt])).values()];
  const sources = lastOfTier.filter((attempt) => isSource(policy, attempt));
  const empties = sources.filter(({ outcome }) => outcome === "empty");
  const final = empties.find(({ tier }) => policy.strategies[tier]?.onEmpty === "answer");
  const allChecked =
    empties.length === sources.length && skipped.every(({ reason }) => reason === "condition");
  return final ?? (allChecked ? empties[0] : undefined);
}
