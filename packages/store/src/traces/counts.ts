import type { AttemptFact } from "@belay/ingest";
import type { Outcome } from "@belay/sdk/conventions";

const MAX_COUNT = 2 ** 31 - 1;

/** A sender's number as a whole one that fits an integer column and keeps sums exact. */
export function toCount(value: number): number {
  return value > 0 ? Math.min(Math.round(value), MAX_COUNT) : 0;
}

export function isFailure(outcome: Outcome): boolean {
  return outcome === "failed" || outcome === "unknown";
}

/** A model other than the first answered. */
export function isFailover({ tool, tier, outcome }: AttemptFact): boolean {
  return tool === undefined && tier > 0 && outcome === "ok";
}
