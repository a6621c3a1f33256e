/** Tests in which the session, not the call, is the trial. Each takes one share for each session. */
import { sumSimple } from "simple-statistics";
import { plus, rateOf, type Share, totalOf, twoSidedP } from "./share.ts";

/** No session weighs more than this part of both periods, so a huge one cannot drown the rest. */
const MAX_WEIGHT = 0.01;

/**
 * A score test with a cluster-robust variance. Residuals are taken from the rate of both periods
 * together, so z cannot exceed the root of the number of sessions: few sessions prove little,
 * however many calls they make.
 */
export function compareSessions(before: readonly Share[], after: readonly Share[]) {
  const cap = Math.max(1, MAX_WEIGHT * (totalOf(before).of + totalOf(after).of));
  const [a, b] = [capped(before, cap), capped(after, cap)];
  const [totalA, totalB] = [totalOf(a), totalOf(b)];
  const both = plus(totalA, totalB);
  const squares = (sessions: Share[]) =>
    sumSimple(sessions.map(({ bad, of }) => (bad - rateOf(both) * of) ** 2));
  const [squaresA, squaresB] = [squares(a), squares(b)];

  // A small period that happens to hold no bad session would understate its own variance.
  const apart = squaresA / totalA.of ** 2 + squaresB / totalB.of ** 2;
  const pooled = (squaresA + squaresB) / (totalA.of * totalB.of);
  const variance = Math.max(apart, pooled);
  const z = variance > 1e-18 ? (rateOf(totalB) - rateOf(totalA)) / Math.sqrt(variance) : 0;
  return { z, p: z === 0 ? 1 : twoSidedP(z) };
}

/**
 * An upper bound on the chance that the sessions of a window do this much worse than the others.
 * Each counts once, and no score between 0 and 1 has heavier tails than a coin's (Hoeffding), so
 * the binomial likelihood ratio serves. A dozen sessions that all fail are enough.
 */
export function chanceOfBurst(inside: readonly Share[], outside: readonly Share[]): number {
  return chanceOfRise(totalOf(capped(inside, 1)), totalOf(capped(outside, 1)));
}

/** Were all the other sessions good. Most stretches fail even so, and the others need not be read. */
export function leastChanceOfBurst(inside: readonly Share[], others: number): number {
  return chanceOfRise(totalOf(capped(inside, 1)), { bad: 0, of: others });
}

/** The binomial likelihood ratio, for `a` doing worse than `b`. */
export function chanceOfRise(a: Share, b: Share): number {
  if (b.of === 0 || rateOf(a) <= rateOf(b)) return 1;
  return Math.exp(logLikelihood(plus(a, b)) - logLikelihood(a) - logLikelihood(b));
}

export function capped(sessions: readonly Share[], cap: number): Share[] {
  return sessions.map((share) => (share.of > cap ? { bad: rateOf(share) * cap, of: cap } : share));
}

function logLikelihood({ bad, of }: Share): number {
  const term = (part: number) => (part > 0 ? part * Math.log(part / of) : 0);
  return term(bad) + term(of - bad);
}
