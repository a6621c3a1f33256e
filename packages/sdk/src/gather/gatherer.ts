import type { Tier } from "../chain/tier.ts";
import type { Answer, WeakGrounding } from "../tool/answer.ts";
import type { ItemKey } from "../tool/definition.ts";

/** The best that the answers of one call add up to. */
export interface Gathered {
  data: unknown;
  completeness: number;
  /** The earliest tier that has a part in the data. */
  servedBy: Tier;
  /** Every tier that has a part in it. */
  tiers: number[];
  asOfMs: number | undefined;
  continuation: string | undefined;
  weakGrounding: WeakGrounding | undefined;
  sources?: Source[];
}

/** Where one key's rows came from. */
export interface Source {
  key: ItemKey;
  tier: Tier;
  rows: unknown[];
  asOfMs: number | undefined;
  /** Its tier has pages that were not fetched. */
  mayLackRows: boolean;
}

export interface Gain {
  /** How much of its own question the answer covers. */
  own: number;
  /** What its strategy's threshold is held against. */
  whole: number;
}

/** Collects the answers of one call. It runs the user's code, so any method may throw. */
export interface Gatherer {
  /** The input for a tier's first page. */
  inputFor(tier: Tier): unknown;
  /** Undefined when the data is from before `oldestAllowedMs`, and so is not used. */
  add(
    tier: Tier,
    input: unknown,
    answer: Answer<unknown>,
    oldestAllowedMs: number,
  ): Gain | undefined;
  /** Whether only this tier's next page can show that the rows of its keys are all there. */
  awaitsRowsFrom?(tier: Tier): boolean;
  best(): Gathered | undefined;
  missing(): ItemKey[];
}
