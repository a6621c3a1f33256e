import type { ChainPolicy } from "@belay/sdk/protocol";
import { seededRandom } from "@belay/sdk/replay";
import type { Donors } from "./donors.ts";
import { withDrift } from "./replay.ts";
import { type Circumstances, hasData, type Step } from "./steps.ts";
import type { Gap } from "./views.ts";
import { HANGS, type Reply, type Witness } from "./witness.ts";

/** What an attempt may do that nothing is known of. A call's best and worst cases are among these. */
export const GUESSES = ["answers", "hangs", "fails"] as const;
export type Guess = (typeof GUESSES)[number];

export interface Loan {
  donors: Donors;
  policy: ChainPolicy;
  /** The share of a cache's hits that may turn to misses. */
  cooling: number;
  position: number;
  guess: Guess;
}

/** Fills the gaps in one call's record from other calls and, failing that, with one guess. */
export class Borrower implements Witness {
  hasBorrowed = false;
  /** The first thing that had to be guessed. */
  gap: { tier: number; reason: Gap["reason"] } | undefined;
  readonly #loan: Loan;
  #random: (() => number) | undefined;

  constructor(loan: Loan) {
    this.#loan = loan;
  }

  refusal({ tier }: Circumstances) {
    return this.#loan.donors.refusal(tier, this.#loan.position, this.#draw());
  }

  reply(asked: Circumstances, own: Step | undefined): Reply {
    const { policy, cooling } = this.#loan;
    const reply = this.#find(asked, own);
    const isHit = policy.strategies[asked.tier]?.isCache && hasData(reply);
    const mayMiss = isHit && cooling > 0 && this.#draw() < cooling;
    if (!mayMiss || this.#guess(asked.tier, "cold_cache") === "answers") return reply;
    return { ...reply, outcome: "empty", failure: undefined };
  }

  #find(asked: Circumstances, own: Step | undefined): Reply {
    // An answer for a part says little of one for the whole, but an error would have come for either.
    const isError = own?.outcome === "failed" && !own.isCutShort;
    if (own && (own.isNarrowed === asked.isNarrowed || isError)) return own;
    const donor = this.#loan.donors.attempt(asked, this.#loan.position, this.#draw());
    return this.#take(donor, asked.tier, asked.attempt > 1 ? "no_retries" : "untried", 0);
  }

  outlast({ tier }: Circumstances, { durationMs }: Reply): Reply {
    const donor = this.#loan.donors.longerThan(tier, durationMs, this.#draw());
    return this.#take(donor, tier, "cut_short", withDrift(durationMs));
  }

  jitter(own: Step | undefined): number {
    return own?.retry === "too_late" ? 1 : this.#draw();
  }

  mayRetry(own: Step | undefined): boolean {
    return own?.retry !== "refused";
  }

  reconciles(tier: number): boolean {
    return this.#guess(tier, "reconcile") === "answers";
  }

  areApart(tier: number): boolean {
    return this.#guess(tier, "overlap") === "answers";
  }

  /** Seeded by the call, so that an answer is stable and two settings meet the same luck. */
  #draw(): number {
    this.#random ??= seededRandom(this.#loan.position);
    return this.#random();
  }

  #guess(tier: number, reason: Gap["reason"]): Guess {
    this.gap ??= { tier, reason };
    return this.#loan.guess;
  }

  #take(donor: Step | undefined, tier: number, reason: Gap["reason"], durationMs: number): Reply {
    if (donor) {
      this.hasBorrowed = true;
      return donor;
    }
    const guess = this.#guess(tier, reason);
    if (guess === "hangs") return HANGS;
    const ended = { ...HANGS, isCutShort: false, durationMs };
    if (guess === "answers")
      return { ...ended, outcome: "ok", failure: undefined, completeness: 1 };
    // Of a write, only the hang leaves the outcome unknown.
    return { ...ended, failure: this.#loan.policy.effect === "write" ? "permanent" : "transient" };
  }
}
