/**
 * Whether a fallback fails more while the tier before it is in trouble. It is tried only after that
 * tier has failed, so its rate outside the trouble stands in for the rate that nobody observes.
 */
import { sumSimple } from "simple-statistics";
import { capped, chanceOfRise } from "./clustered.ts";
import { minus, NOTHING, rateOf, type Share, totalOf } from "./share.ts";
import type { Stretch } from "./stretches.ts";

/** A spell doubles the rate, by no fewer points than `least`, or adds `ample` points to it. */
const RISE = { least: 0.05, ample: 0.25 };
/** The chance that a steady series shows a spell. */
const SPELL_ALPHA = 0.01;
/** Calls of one spell share their fate, so however many there are, they count as no more. */
const MAX_TRIALS = 10;

/** The runs of slots that do worse than the rest, beyond chance. An empty slot ends no run. */
export function badSpells(series: readonly Share[]): Stretch[] {
  const total = totalOf(series);
  const usual = rateOf(total);
  const threshold = usual + Math.min(Math.max(usual, RISE.least), RISE.ample);
  const runs: Stretch[] = [];
  let run: Stretch | undefined;
  series.forEach((share, index) => {
    if (share.of === 0) return;
    if (rateOf(share) < threshold) run = undefined;
    else if (run) run.end = index + 1;
    else {
      run = { start: index, end: index + 1 };
      runs.push(run);
    }
  });
  return runs.filter(({ start, end }) => {
    const inside = totalOf(series.slice(start, end));
    return chanceOfRise(inside, minus(total, inside)) <= SPELL_ALPHA / series.length;
  });
}

/** How `later` did in the bad spells of `earlier` and outside them. Both have a share per slot. */
export function compareTiers(earlier: readonly Share[], later: readonly Share[]) {
  const spells = badSpells(earlier).map((spell) => ({
    ...spell,
    ...totalOf(later.slice(spell.start, spell.end)),
  }));
  // The slot on either side of a spell may hold its first or last minutes.
  const calm = later.map((share, index) =>
    spells.some(({ start, end }) => index >= start - 1 && index <= end) ? NOTHING : share,
  );
  // A fallback that has spells of its own may be in one by chance, so each is then a single trial.
  const trials = badSpells(calm).length > 0 ? 1 : MAX_TRIALS / dispersionOf(spells);
  const [inside, outside] = [totalOf(capped(spells, trials)), totalOf(capped(calm, trials))];
  return {
    spells,
    during: totalOf(spells),
    otherwise: totalOf(calm),
    p: chanceOfRise(inside, outside),
  };
}

/** How many times more the spells differ from each other than independent trials would. */
function dispersionOf(spells: readonly Share[]): number {
  const tried = capped(spells, MAX_TRIALS).filter(({ of }) => of > 0);
  const rate = rateOf(totalOf(tried));
  if (tried.length < 2 || rate === 0 || rate === 1) return 1;
  const squares = sumSimple(tried.map(({ bad, of }) => (bad - rate * of) ** 2 / of));
  return Math.max(1, squares / (rate * (1 - rate) * (tried.length - 1)));
}
