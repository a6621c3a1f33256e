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

/** By nearest rank, among the lowest `count` values. Null if there are none. */
export function percentileOf(
  histogram: Histogram,
  percent: number,
  count = shareAbove(histogram, 0).of,
): number | null {
  if (count <= 0) return null;
  let toRank = Math.ceil((percent * count) / 100);
  for (const value of new Float64Array([...histogram.keys()]).sort()) {
    toRank -= histogram.get(value) ?? 0;
    if (toRank <= 0) return value;
  }
  return null;
}
