/** What a change does to the state that calls share, which a replay of single calls cannot show. */
import type { FailureMode, Outcome } from "@belay/sdk/conventions";
import type { ChainPolicy } from "@belay/sdk/protocol";
import { hasData } from "./steps.ts";

/** A breaker is at risk once this share of attempts would begin a run of failures that opens it. */
const OPENING_CHANCE = 0.0005;
/** A cache is taken to stay as warm while it serves at most this much more of the calls. */
const NEGLIGIBLE_SHARE = 0.02;

/** What one strategy is given, over a sample. */
export interface Load {
  attempts: number;
  down: number;
  answered: number;
}

export const noLoads = ({ strategies }: ChainPolicy): Load[] =>
  strategies.map(() => ({ attempts: 0, down: 0, answered: 0 }));

export function addLoad(
  loads: Load[],
  attempts: readonly { tier: number; outcome: Outcome; failure: FailureMode | undefined }[],
): void {
  for (const attempt of attempts) {
    const load = loads[attempt.tier];
    if (!load) continue;
    load.attempts++;
    if (attempt.failure === "timeout" || attempt.failure === "transient") load.down++;
    if (hasData(attempt)) load.answered++;
  }
}

/** The strategies whose breakers would be likely to open more often. */
export function strained({ strategies }: ChainPolicy, before: Load[], after: Load[]): string[] {
  return strategies.flatMap(({ name, breaker }, tier) => {
    const { attempts = 0, down = 0 } = after[tier] ?? {};
    const isLikely = breaker && (down / attempts) ** breaker.failures > OPENING_CHANCE;
    return isLikely && down > (before[tier]?.down ?? 0) * 1.1 + 1 ? name : [];
  });
}

/**
 * The most of its hits that a cache may lose, since the calls that it serves do not refresh it. An
 * entry is missing if none of the calls in its lifetime did, so the share of misses is exponential in them.
 */
export function cooling(policy: ChainPolicy, before: Load[], after: Load[], calls: number): number {
  const tier = policy.strategies.findIndex(({ isCache }) => isCache);
  const [was, is] = [before[tier], after[tier]];
  if (!was?.answered || !is || is.answered - was.answered <= NEGLIGIBLE_SHARE * calls) return 0;
  const hitRate = was.answered / (was.attempts + 1);
  const refreshes = Math.max(0, calls - is.answered) / (calls - was.answered);
  return 1 - (1 - (1 - hitRate) ** refreshes) / hitRate;
}
