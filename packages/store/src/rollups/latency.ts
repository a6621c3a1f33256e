/** A histogram whose bins grow by a fixed ratio, so that merging loses nothing. */
import type { Latency } from "../views.ts";
import { FIRST_LATENCY_SLOT, Slot } from "./slots.ts";
import type { Tally } from "./tally.ts";
import type { Totals } from "./totals.ts";

/** A bin's midpoint is within (GAMMA - 1) / (GAMMA + 1) = 0.98% of everything in it. */
const GAMMA = 1.0198;
const LOG_GAMMA = Math.log(GAMMA);
const ZERO_SLOT = FIRST_LATENCY_SLOT;
const ONE_NS_SLOT = ZERO_SLOT + 1;
const LAST_SLOT = latencySlot(Number.MAX_VALUE);

/** Counts one thing that took `durationNs`, or takes it back when `sign` is -1. */
export function countTimed(tally: Tally, durationNs: number, sign: number): void {
  tally.add(Slot.count, sign);
  tally.add(Slot.durationUs, sign * Math.round(durationNs / 1000));
  tally.add(latencySlot(durationNs), sign);
}

export function latencySlot(durationNs: number): number {
  return durationNs >= 1 ? ONE_NS_SLOT + Math.ceil(Math.log(durationNs) / LOG_GAMMA) : ZERO_SLOT;
}

export const upperEdgeMs = (slot: number) => GAMMA ** (slot - ONE_NS_SLOT) / 1e6;

export function latencyOf(tally: Totals, count = tally.get(Slot.count)): Latency {
  const { slots, sums } = tally;
  const first = tally.placeOf(FIRST_LATENCY_SLOT);
  const percentile = (percent: number) => {
    let toRank = Math.ceil((percent * count) / 100);
    for (let at = first; at < slots.length; at++) {
      toRank -= sums[at] ?? 0;
      if (toRank <= 0) return midpointMs(slots[at] ?? ZERO_SLOT);
    }
    return null;
  };
  return {
    p50: percentile(50),
    p95: percentile(95),
    p99: percentile(99),
    mean: count > 0 ? tally.get(Slot.durationUs) / count / 1000 : null,
  };
}

/** By slot, as far as any has been asked for. */
const midpoints = new Array<number>(ONE_NS_SLOT).fill(0);

/** Remembered, since reads ask for the same few hundred many thousands of times. */
export function midpointMs(slot: number): number {
  while (midpoints.length <= Math.min(slot, LAST_SLOT)) {
    const ns = (2 * GAMMA ** (midpoints.length - ONE_NS_SLOT)) / (GAMMA + 1);
    midpoints.push(Number((ns / 1e6).toPrecision(5)));
  }
  return midpoints[slot] ?? Infinity;
}
