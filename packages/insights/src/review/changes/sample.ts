import { type Range, slice } from "../periods.ts";
import type { Window } from "../source.ts";
import type { Sums } from "../sums.ts";

/** An hour of a subject's history, or a few hours where the period is longer than a week. */
export interface Slot extends Range {
  sums: Sums;
}

/** Several to a slot, so that a sample does not miss what happens late in the hour. */
const WINDOWS_PER_SLOT = 4;

/** All of a period's calls if they are within `budget`, or else the same part of every slot's. */
export function windowsOf(period: Range, slots: readonly Slot[], budget: number): Window[] {
  const count = slots.reduce((total, { sums }) => total + sums.count, 0);
  if (count <= budget) return [{ ...period, limit: budget }];

  let owed = 0;
  return slots.flatMap(({ from, to, sums }) =>
    slice({ from, to }, (to - from) / WINDOWS_PER_SLOT).flatMap((window) => {
      owed += (((sums.count * budget) / count) * (window.to - window.from)) / (to - from);
      const limit = Math.floor(owed);
      owed -= limit;
      return limit > 0 ? { ...window, limit } : [];
    }),
  );
}
