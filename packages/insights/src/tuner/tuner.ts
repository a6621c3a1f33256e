import type { ChainPolicy, PolicyDocument } from "@belay/sdk/protocol";
import { Borrower, GUESSES, type Guess } from "./borrower.ts";
import { codeOf } from "./code.ts";
import { Donors } from "./donors.ts";
import { type CallScore, estimatesOf, extremeOf, figuresOf, scoreOfPlayed } from "./figures.ts";
import { type Played, Replay } from "./replay.ts";
import type { Sample } from "./sample.ts";
import { changesTo, revised, revisionOf } from "./settings.ts";
import { type StudiedCase, study } from "./study.ts";
import type { Figures, Gap, Prediction, Settings } from "./views.ts";

/** A breaker is a risk once this share of attempts would begin a run of failures that opens it. */
const OPENING_CHANCE = 0.0005;

/** Predicts how a tool would do with other settings, from a sample of its calls. */
export class Tuner {
  readonly document: PolicyDocument;
  readonly cases: readonly StudiedCase[];
  readonly donors: Donors;
  readonly recorded: Figures;

  constructor(sample: Sample) {
    this.document = sample.document;
    this.cases = study(sample);
    this.donors = new Donors(this.cases);
    this.recorded = figuresOf(this.cases.map(({ recorded }) => recorded));
  }

  /** Throws `BadSettingsError`. */
  predict(given: Settings): Prediction {
    const settings = changesTo(this.document.policy, given);
    const revision = revisionOf(this.document.policy, settings);
    const policy = revised(this.document, revision);
    const lows: CallScore[] = [];
    const highs: CallScore[] = [];
    const gaps = new Map<string, Gap>();
    const load = policy.strategies.map(() => ({ attempts: 0, down: 0 }));
    let borrowedCalls = 0;

    this.cases.forEach((studied, position) => {
      if (!studied.isReproduced) {
        lows.push(studied.recorded);
        highs.push(studied.recorded);
        return;
      }
      const { witness, played, score } = this.#play(policy, studied, position, GUESSES[0]);
      addLoad(load, played);
      if (witness.hasBorrowed) borrowedCalls++;
      if (!witness.gap) {
        lows.push(score);
        highs.push(score);
        return;
      }
      const others = GUESSES.slice(1).map((guess) => this.#play(policy, studied, position, guess));
      const scores = [score, ...others.map((other) => other.score)];
      lows.push(extremeOf(Math.min, scores));
      highs.push(extremeOf(Math.max, scores));
      const { tier, reason } = witness.gap;
      const key = `${tier} ${reason}`;
      const strategy = policy.strategies[tier]?.name ?? "";
      gaps.set(key, { strategy, reason, calls: (gaps.get(key)?.calls ?? 0) + 1 });
    });

    const least = figuresOf(lows);
    return {
      settings,
      code: codeOf(this.document, revision, policy),
      recorded: this.recorded,
      predicted: estimatesOf(least, gaps.size > 0 ? figuresOf(highs) : least),
      borrowedCalls,
      heldCalls: this.cases.filter(({ isReproduced }) => !isReproduced).length,
      gaps: [...gaps.values()].sort((a, b) => b.calls - a.calls),
      strained: this.#strained(policy, load),
    };
  }

  #play(policy: ChainPolicy, studied: StudiedCase, position: number, guess: Guess) {
    const witness = new Borrower({ donors: this.donors, effect: policy.effect, position, guess });
    const played = new Replay(policy, studied, witness).play();
    return { witness, played, score: scoreOfPlayed(policy, played, studied.overheadMs) };
  }

  /** A sample is not the stream of calls that a breaker sees, so breakers stay as recorded. */
  #strained({ strategies }: ChainPolicy, load: Load[]): string[] {
    return strategies.flatMap(({ name, breaker }, tier) => {
      const { attempts = 0, down = 0 } = load[tier] ?? {};
      const before = this.donors.attemptsOf(tier).filter(isDown).length;
      const isLikely = breaker && (down / attempts) ** breaker.failures > OPENING_CHANCE;
      return isLikely && down > before * 1.1 + 1 ? name : [];
    });
  }
}

interface Load {
  attempts: number;
  down: number;
}

const isDown = ({ failure }: { failure: string | undefined }) =>
  failure === "timeout" || failure === "transient";

function addLoad(load: Load[], { attempts }: Played): void {
  for (const attempt of attempts) {
    const ofTier = load[attempt.tier];
    if (!ofTier) continue;
    ofTier.attempts++;
    if (isDown(attempt)) ofTier.down++;
  }
}
