import { errorFunction } from "simple-statistics";

/** How much of something went badly. `bad` need not be whole: a call can be a third incomplete. */
export interface Share {
  bad: number;
  of: number;
}

export const NOTHING: Share = { bad: 0, of: 0 };

export const plus = (a: Share, b: Share): Share => ({ bad: a.bad + b.bad, of: a.of + b.of });
export const minus = (a: Share, b: Share): Share => ({ bad: a.bad - b.bad, of: a.of - b.of });
export const rateOf = ({ bad, of }: Share) => (of > 0 ? bad / of : 0);

export function totalOf(shares: readonly Share[]): Share {
  let [bad, of] = [0, 0];
  for (const share of shares) {
    bad += share.bad;
    of += share.of;
  }
  return { bad, of };
}

/** How much of the variation is explained by telling the two apart: the sum of squares between. */
export function separation(a: Share, b: Share): number {
  if (a.of <= 0 || b.of <= 0) return 0;
  return ((rateOf(a) - rateOf(b)) ** 2 * a.of * b.of) / (a.of + b.of);
}

/** The difference in standard errors, were every trial independent. */
export function independentZ(a: Share, b: Share): number {
  const rate = rateOf(plus(a, b));
  return rate > 0 && rate < 1 ? Math.sqrt(separation(a, b) / (rate * (1 - rate))) : 0;
}

export const twoSidedP = (z: number) => 1 - errorFunction(Math.abs(z) / Math.SQRT2);
