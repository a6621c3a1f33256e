/** Histograms to draw. Their edges are those of the stored bins, so their counts are exact. */
import type { Bin } from "../views.ts";
import { latencySlot, upperEdgeMs } from "./latency.ts";
import { COMPLETENESS_STEPS, FIRST_COMPLETENESS_SLOT, FIRST_LATENCY_SLOT } from "./slots.ts";
import type { Totals } from "./totals.ts";

const LATENCY_BINS = 32;
/** The first bin is open below, so that instant answers do not stretch the scale. */
const LOWEST_SLOT = latencySlot(100_000);
/** So that the bins span at least a tenfold range. */
const MIN_SLOTS_IN_BIN = 4;

/** Each bin is wider than the last by one ratio. They reach `throughMs`, even if nothing else does. */
export function latencyBins(tally: Totals, throughMs: number | null): Bin[] {
  const slots = tally.slots.slice(tally.placeOf(FIRST_LATENCY_SLOT));
  if (slots.length === 0) return [];
  const last = Math.max(...slots, latencySlot((throughMs ?? 0) * 1e6));
  const first = Math.max(Math.min(...slots), LOWEST_SLOT);
  const width = Math.max(Math.ceil((last - first + 1) / (LATENCY_BINS - 2)), MIN_SLOTS_IN_BIN);
  const bins = Array.from({ length: LATENCY_BINS }, (_, index) => ({
    above: index === 0 ? null : upperEdgeMs(first + (index - 1) * width),
    upTo: upperEdgeMs(first + index * width),
    count: 0,
  }));
  for (const slot of slots) {
    const bin = bins[Math.max(0, Math.ceil((slot - first) / width))];
    if (bin) bin.count += tally.get(slot);
  }
  return bins;
}

export function completenessBins(tally: Totals): Bin[] {
  return Array.from({ length: COMPLETENESS_STEPS + 1 }, (_, step) => ({
    above: step === 0 ? null : (step - 1) / COMPLETENESS_STEPS,
    upTo: step / COMPLETENESS_STEPS,
    count: tally.get(FIRST_COMPLETENESS_SLOT + step),
  }));
}
