/** A histogram whose bins grow by a fixed ratio, so that merging loses nothing. */
import type { Latency } from "../views.ts";
import { FIRST_LATENCY_SLOT, Slot } from "./slots.ts";
import type { Tally } from "./tally.ts";

/** A bin's midpoint is within (GAMMA - 1) / (GAMMA + 1) = 0.98% of everything in it. */
const GAMMA = 1.0198;
const LOG_GAMMA = Math.log(GAMMA);
const ZERO_SLOT = FIRST_LATENCY_SLOT;
const ONE_NS_SLOT = ZERO_SLOT + 1;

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

export function latencyOf(tally: Tally): Latency {
  const count = tally.get(Slot.count);
  const bins = new Uint16Array(
    [...tally.slots()].filter((slot) => slot >= FIRST_LATENCY_SLOT),
  ).sort();
  const percentile = (percent: number) => {
    let toRank = Math.ceil((percent * count) / 100);
    for (const slot of bins) {
      toRank -= tally.get(slot);
      if (toRank <= 0) return midpointMs(slot);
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

const midpoints = new Map([[ZERO_SLOT, 0]]);

/** Remembered, since reads ask for the same few hundred many thousands of times. */
export function midpointMs(slot: number): number {
  let ms = midpoints.get(slot);
  if (ms === undefined) {
    const ns = (2 * GAMMA ** (slot - ONE_NS_SLOT)) / (GAMMA + 1);
    ms = Number((ns / 1e6).toPrecision(5));
    midpoints.set(slot, ms);
  }
  return ms;
}
