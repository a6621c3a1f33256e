import type { Tier } from "../chain/tier.ts";
import { type Answer, older, oldestMs, toAnswer } from "../tool/answer.ts";
import type { Gain, Gathered, Gatherer } from "./gatherer.ts";

type Merge = (earlier: unknown, later: unknown) => unknown;

/** Keeps the best of a call's answers or, given the tool's `merge`, joins incomplete ones. */
export class BestAnswer implements Gatherer {
  readonly #input: unknown;
  readonly #merge: Merge | undefined;
  #best: Gathered | undefined;

  constructor(input: unknown, merge: Merge | undefined) {
    this.#input = input;
    this.#merge = merge;
  }

  inputFor(): unknown {
    return this.#input;
  }

  add(tier: Tier, _: unknown, answer: Answer<unknown>, oldestAllowedMs: number): Gain | undefined {
    const asOfMs = oldestMs(answer);
    if (asOfMs !== undefined && asOfMs < oldestAllowedMs) return undefined;
    const own = answer.completeness ?? 1;
    const latest: Gathered = {
      data: answer.data,
      completeness: own,
      servedBy: tier,
      tiers: [tier.index],
      asOfMs,
      continuation: answer.continuation,
      weakGrounding: answer.weakGrounding,
    };

    if (this.#best && this.#merge) {
      this.#best = merged(this.#best, latest, this.#merge);
      return { own, whole: this.#best.completeness };
    }
    if (!this.#best || isBetter(latest, this.#best)) this.#best = latest;
    return { own, whole: own };
  }

  best(): Gathered | undefined {
    return this.#best;
  }

  missing(): never[] {
    return [];
  }
}

/** Most complete, then freshest, then earliest tier. */
function isBetter(a: Gathered, b: Gathered): boolean {
  if (a.completeness !== b.completeness) return a.completeness > b.completeness;
  if (a.asOfMs !== b.asOfMs) return (a.asOfMs ?? Infinity) > (b.asOfMs ?? Infinity);
  return a.servedBy.index < b.servedBy.index;
}

function merged(kept: Gathered, latest: Gathered, merge: Merge): Gathered {
  // A hedge can answer before the tier above it.
  const [first, second] =
    latest.servedBy.index < kept.servedBy.index ? [latest, kept] : [kept, latest];
  const answer = toAnswer(merge(first.data, second.data));
  return {
    data: answer.data,
    completeness: answer.completeness ?? Math.max(kept.completeness, latest.completeness),
    servedBy: first.servedBy,
    tiers: [...kept.tiers, ...latest.tiers],
    asOfMs: older(oldestMs(answer), older(kept.asOfMs, latest.asOfMs)),
    continuation: latest.continuation,
    weakGrounding: answer.weakGrounding ?? first.weakGrounding ?? second.weakGrounding,
  };
}
