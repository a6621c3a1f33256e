/** How a call passed through its chain. Charts count by these rules and lists filter by them. */
import type { AttemptFact, CallFact } from "@belay/ingest";
import type { FailureMode, SkipReason } from "@belay/sdk/conventions";
import { isFailure } from "./counts.ts";

export type FailureKind = FailureMode | "unclassified";

type Verdict = Pick<AttemptFact, "outcome" | "failure">;

/** What became of one call at one strategy. */
export interface Passage {
  strategy: string;
  /** It made an attempt. */
  reached: boolean;
  served: boolean;
  /** How its last attempt failed, unless it served all the same. */
  failedAs: FailureKind | undefined;
  /** Why it was passed over, if it made no attempt. */
  skipped: SkipReason | undefined;
  /** Each way in which an attempt failed, once. */
  failures: FailureKind[];
}

export function failureOf({ failure, outcome }: Verdict): FailureKind | undefined {
  return failure ?? (isFailure(outcome) ? "unclassified" : undefined);
}

/** `attempts` are in order of their start. */
export function passagesOf(
  { servedBy, skips }: Pick<CallFact, "servedBy" | "skips">,
  attempts: readonly (Verdict & { strategy: string })[],
): Passage[] {
  const passages = new Map<string, Passage>();
  const at = (strategy: string) => {
    const passage = passages.get(strategy) ?? {
      strategy,
      reached: false,
      served: strategy === servedBy,
      failedAs: undefined,
      skipped: undefined,
      failures: [],
    };
    passages.set(strategy, passage);
    return passage;
  };
  for (const attempt of attempts) {
    const passage = at(attempt.strategy);
    const failure = failureOf(attempt);
    passage.reached = true;
    passage.failedAs = passage.served ? undefined : failure;
    if (failure && !passage.failures.includes(failure)) passage.failures.push(failure);
  }
  for (const { strategy, reason } of skips) {
    const passage = at(strategy);
    if (!passage.reached) passage.skipped ??= reason;
  }
  if (servedBy !== undefined) at(servedBy);
  return [...passages.values()];
}
