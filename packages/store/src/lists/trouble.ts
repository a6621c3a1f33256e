/**
 * A call's way through its chain, as words that SQL can match. Most calls are answered at once and
 * have none, so an index of the others stays small.
 */
import type { AttemptFact, CallFact } from "@belay/ingest";
import type { SkipReason } from "@belay/sdk/conventions";
import { type FailureKind, failureOf, passagesOf } from "../traces/passages.ts";

export type Trouble =
  "tried" | "failed" | "skipped" | FailureKind | `as ${FailureKind}` | SkipReason;

export const troubleWord = (trouble: Trouble, strategy: string | undefined) =>
  strategy === undefined ? trouble : `${trouble}:${strategy}`;

/** Undefined for a call that went well and tried just the strategy that served it. */
export function troubleOf(call: CallFact, attempts: readonly AttemptFact[]): string[] | undefined {
  if (isPlain(call, attempts)) return undefined;
  const words = new Set<string>();
  const implied = call.native ? undefined : failureOf(call);
  if (implied) words.add(implied);
  for (const { strategy, reached, failedAs, skipped, failures } of passagesOf(call, attempts)) {
    const troubles: Trouble[] = [...failures];
    if (failedAs) troubles.push("failed", `as ${failedAs}`);
    if (skipped) troubles.push("skipped", skipped);
    for (const trouble of troubles) words.add(trouble).add(troubleWord(trouble, strategy));
    if (reached) words.add(troubleWord("tried", strategy));
  }
  return [...words].sort();
}

const wentWell = (fact: CallFact | AttemptFact) =>
  fact.outcome === "ok" && fact.failure === undefined;

function isPlain(call: CallFact, attempts: readonly AttemptFact[]): boolean {
  return (
    wentWell(call) &&
    !(call.stale || call.fallbackActivated || call.fallbackServed) &&
    call.skips.length === 0 &&
    attempts[0]?.strategy === call.servedBy &&
    attempts.every((attempt) => wentWell(attempt) && attempt.strategy === call.servedBy)
  );
}
