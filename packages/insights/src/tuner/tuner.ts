import type { ChainPolicy, PolicyDocument } from "@belay/sdk/protocol";
import { Borrower, GUESSES, type Guess } from "./borrower.ts";
import { codeOf } from "./code.ts";
import { Donors } from "./donors.ts";
import { type CallScore, estimatesOf, extremeOf, figuresOf, scoreOfPlayed } from "./figures.ts";
import { Replay } from "./replay.ts";
import type { Sample } from "./sample.ts";
import { changesTo, revised, revisionOf } from "./settings.ts";
import { addLoad, cooling, type Load, noLoads, strained } from "./side-effects.ts";
import { type StudiedCase, study } from "./study.ts";
import type { Figures, Gap, Prediction, Settings } from "./views.ts";

/** Predicts how a tool would do with other settings, from a sample of its calls. */
export class Tuner {
  readonly document: PolicyDocument;
  readonly cases: readonly StudiedCase[];
  readonly donors: Donors;
  readonly recorded: Figures;
  readonly #loads: Load[];

  constructor(sample: Sample) {
    this.document = sample.document;
    this.cases = study(sample);
    this.donors = new Donors(this.cases);
    this.recorded = figuresOf(this.cases.map(({ recorded }) => recorded));
    this.#loads = noLoads(sample.document.policy);
    for (const { steps } of this.cases) addLoad(this.#loads, steps);
  }

  /** Throws `BadSettingsError`. */
  predict(given: Settings): Prediction {
    const settings = changesTo(this.document.policy, given);
    const revision = revisionOf(this.document.policy, settings);
    const policy = revised(this.document, revision);
    const warm = this.#replayAll(policy, 0);
    const lostHits = cooling(policy, this.#loads, warm.loads, this.cases.length);
    const { least, most, borrowed, gaps } = lostHits > 0 ? this.#replayAll(policy, lostHits) : warm;
    return {
      settings,
      code: codeOf(this.document, revision, policy),
      recorded: this.recorded,
      ...estimatesOf(least, most, borrowed),
      borrowedCalls: borrowed.length,
      heldCalls: this.cases.filter(({ isReproduced }) => !isReproduced).length,
      gaps: [...gaps.values()].sort((a, b) => b.calls - a.calls),
      strained: strained(policy, this.#loads, warm.loads),
    };
  }

  #replayAll(policy: ChainPolicy, cooling: number) {
    const least: CallScore[] = [];
    const most: CallScore[] = [];
    const borrowed: CallScore[] = [];
    const gaps = new Map<string, Gap>();
    const loads = noLoads(policy);
    const play = (studied: StudiedCase, position: number, guess: Guess) => {
      const witness = new Borrower({ donors: this.donors, policy, cooling, position, guess });
      const played = new Replay(policy, studied, witness).play();
      return { witness, played, score: scoreOfPlayed(policy, played, studied.overheadMs) };
    };

    this.cases.forEach((studied, position) => {
      const first = studied.isReproduced ? play(studied, position, GUESSES[0]) : undefined;
      const score = first?.score ?? studied.recorded;
      addLoad(loads, first?.played.attempts ?? studied.steps);
      if (first?.witness.hasBorrowed) borrowed.push(score);
      const gap = first?.witness.gap;
      if (!gap) {
        least.push(score);
        most.push(score);
        return;
      }
      const others = GUESSES.slice(1).map((guess) => play(studied, position, guess).score);
      least.push(extremeOf(Math.min, [score, ...others]));
      most.push(extremeOf(Math.max, [score, ...others]));
      const key = `${gap.tier} ${gap.reason}`;
      const strategy = policy.strategies[gap.tier]?.name ?? "";
      gaps.set(key, { strategy, reason: gap.reason, calls: (gaps.get(key)?.calls ?? 0) + 1 });
    });
    return { least, most, borrowed, gaps, loads };
  }
}
