/** Finds a comparable recorded attempt, for one that a call has no record of. */
import { FAILURE_MODES, type SkipReason } from "@belay/sdk/conventions";
import { withDrift } from "./replay.ts";
import type { Circumstances, Step } from "./steps.ts";
import type { Case } from "./witness.ts";

/** Fewer comparable attempts than this say too little to borrow from. */
export const MIN_DONORS = 20;
/** An attempt is drawn from this many of the nearest in time, so that an outage borrows from itself. */
const NEIGHBOURS = 10;

interface Arrival {
  position: number;
  refusal: SkipReason | undefined;
}

/**
 * Closest match first. A retry is like only the retries that follow the same failure, since what
 * was slow or broken once is likelier to be so again.
 */
function kindsOf({ tier, attempt, after, isNarrowed }: Circumstances): number[] {
  // Numbers, since every attempt of the sample is filed, and a key of text takes far longer to make.
  const failures = FAILURE_MODES.length + 1;
  const any = (2 * tier + Number(isNarrowed)) * (2 * failures + 1);
  const first = any + 1 + (after ? FAILURE_MODES.indexOf(after) + 1 : 0);
  return attempt > 1 ? [first + failures] : [first, any];
}

export class Donors {
  /** Each is in the order of the sample. */
  readonly #byKind = new Map<number, Step[]>();
  readonly #byTier = new Map<number, Step[]>();
  readonly #arrivals = new Map<number, Arrival[]>();
  readonly #longestFirst = new Map<number, Step[]>();

  constructor(cases: readonly Case[]) {
    cases.forEach(({ call, steps, policy }, position) => {
      for (const step of steps) {
        for (const kind of kindsOf(step)) file(this.#byKind, kind, step);
        file(this.#byTier, step.tier, step);
        if (step.attempt === 1) file(this.#arrivals, step.tier, { position, refusal: undefined });
      }
      for (const { strategy, reason } of call.skips) {
        const tier = policy.strategies.findIndex(({ name }) => name === strategy);
        if (reason !== "budget") file(this.#arrivals, tier, { position, refusal: reason });
      }
    });
  }

  /** Of a strategy, longest first. */
  attemptsOf(tier: number): readonly Step[] {
    const sorted =
      this.#longestFirst.get(tier) ??
      (this.#byTier.get(tier) ?? []).toSorted((a, b) => b.durationMs - a.durationMs);
    this.#longestFirst.set(tier, sorted);
    return sorted;
  }

  /** Whether a breaker or a condition turned away a neighbouring call that reached the strategy. */
  refusal(tier: number, position: number, draw: number): SkipReason | undefined {
    return near(this.#arrivals.get(tier), position, draw)?.refusal;
  }

  attempt(asked: Circumstances, position: number, draw: number): Step | undefined {
    for (const kind of kindsOf(asked)) {
      const donor = near(this.#byKind.get(kind), position, draw);
      if (donor) return donor;
    }
    return undefined;
  }

  /** One of those that were seen to last longer, as in the Kaplan-Meier estimate. */
  longerThan(tier: number, durationMs: number, draw: number): Step | undefined {
    const attempts = this.attemptsOf(tier);
    const count = countWhile(attempts, (step) => step.durationMs > withDrift(durationMs));
    return count < MIN_DONORS ? undefined : attempts[Math.floor(draw * count)];
  }
}

function file<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

function near<Item extends { position: number }>(
  items: readonly Item[] | undefined,
  position: number,
  draw: number,
): Item | undefined {
  if (!items || items.length < MIN_DONORS) return undefined;
  const centre = countWhile(items, (item) => item.position < position);
  const first = Math.max(0, Math.min(centre - NEIGHBOURS / 2, items.length - NEIGHBOURS));
  return items[first + Math.floor(draw * NEIGHBOURS)];
}

/** By bisection, so `holds` must be true of a first part of the list only. */
function countWhile<Item>(items: readonly Item[], holds: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const item = items[middle];
    if (item !== undefined && holds(item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
