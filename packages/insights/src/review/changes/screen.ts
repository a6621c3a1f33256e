/** The cheap first look, which treats calls as independent. Clustering only weakens evidence. */
import { independentZ, minus, rateOf, totalOf } from "../../statistics/share.ts";
import type { Subject } from "../source.ts";
import { addUp, type Sums } from "../sums.ts";
import { changeMeasures, type Measure, outageMeasures } from "./measures.ts";

/** Fewer trials than this in either period are not compared. */
const MIN_TRIALS = 10;
const SUSPECT_Z = 3;
/** Completeness comes in degrees, so it may vary far less than the coin that the screen assumes. */
const COMPLETENESS_ALLOWANCE = 3;
const ODD_DAY = { z: 3.5, excess: 5 };

export interface Compared extends Subject {
  before: Sums;
  after: Sums;
}

export function comparable({ kind, before, after }: Compared): Measure[] {
  return changeMeasures(kind, before, after).filter(
    ({ shareOf }) => Math.min(shareOf(before).of, shareOf(after).of) >= MIN_TRIALS,
  );
}

/** The changes that would matter if they were real, and may be. */
export function suspectChanges(subject: Compared): { measure: Measure; z: number }[] {
  const { before, after } = subject;
  return comparable(subject).flatMap((measure) => {
    const z = independentZ(measure.shareOf(before), measure.shareOf(after));
    const allowance = measure.metric === "completeness" ? COMPLETENESS_ALLOWANCE : 1;
    return z * allowance >= SUSPECT_Z && measure.matters(before, after) ? { measure, z } : [];
  });
}

/** A day that stands out may hide an outage, even where the two periods come out equal. */
export function hasOddDay({ kind, before, after }: Compared, days: readonly Sums[]): boolean {
  return outageMeasures(kind, addUp([before, after])).some(({ shareOf }) => {
    const shares = days.map(shareOf);
    const total = totalOf(shares);
    return shares.some((day) => {
      const rest = minus(total, day);
      const excess = day.bad - rateOf(rest) * day.of;
      return excess >= ODD_DAY.excess && independentZ(day, rest) >= ODD_DAY.z;
    });
  });
}
