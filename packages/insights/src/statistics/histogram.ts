import type { Share } from "./share.ts";

/** Counts by value. */
export type Histogram = ReadonlyMap<number, number>;

export function mergeHistograms(histograms: readonly Histogram[]): Histogram {
  const merged = new Map<number, number>();
  for (const histogram of histograms) {
    histogram.forEach((count, value) => {
      merged.set(value, (merged.get(value) ?? 0) + count);
    });
  }
  return merged;
}

export function shareAbove(histogram: Histogram, threshold: number): Share {
  const share = { bad: 0, of: 0 };
  histogram.forEach((count, value) => {
    share.of += count;
    if (value > threshold) share.bad += count;
  });
  return share;
}

/** A review asks each histogram for several percentiles, so each is put in order once. */
const ordered = new WeakMap<Histogram, { values: Float64Array; ranks: Float64Array }>();

/** The values from the lowest, and beside each how many are no higher. */
function inOrder(histogram: Histogram) {
  let order = ordered.get(histogram);
  if (!order) {
    const values = new Float64Array([...histogram.keys()]).sort();
    let rank = 0;
    const ranks = values.map((value) => {
      rank += histogram.get(value) ?? 0;
      return rank;
    });
    order = { values, ranks };
    ordered.set(histogram, order);
  }
  return order;
}

/** By nearest rank, among the lowest `count` values. Null if there are none. */
export function percentileOf(histogram: Histogram, percent: number, count?: number): number | null {
  const { values, ranks } = inOrder(histogram);
  const among = count ?? ranks.at(-1) ?? 0;
  if (among <= 0) return null;
  const wanted = Math.ceil((percent * among) / 100);
  return values[ranks.findIndex((rank) => rank >= wanted)] ?? null;
}
