import type { Share } from "./share.ts";

export interface Histogram {
  /** From the lowest, each once. */
  values: readonly number[];
  /** Beside `values`. */
  counts: readonly number[];
}

/** After the first few, most values are already there, so each histogram is added in place. */
export function mergeHistograms(histograms: readonly Histogram[]): Histogram {
  const values: number[] = [];
  const counts: number[] = [];
  for (const histogram of histograms) {
    let place = 0;
    for (let at = 0; at < histogram.values.length; at++) {
      const value = histogram.values[at] ?? 0;
      const count = histogram.counts[at] ?? 0;
      while (place < values.length && (values[place] ?? 0) < value) place++;
      if (place === values.length) {
        values.push(value);
        counts.push(count);
      } else if (values[place] === value) counts[place] = (counts[place] ?? 0) + count;
      else {
        values.splice(place, 0, value);
        counts.splice(place, 0, count);
      }
    }
  }
  return { values, counts };
}

export function shareAbove({ values, counts }: Histogram, threshold: number): Share {
  let bad = 0;
  let of = 0;
  for (let at = 0; at < values.length; at++) {
    const count = counts[at] ?? 0;
    of += count;
    if ((values[at] ?? 0) > threshold) bad += count;
  }
  return { bad, of };
}

/** By nearest rank, among the lowest `among` values. Null if there are none. */
export function percentileOf(
  { values, counts }: Histogram,
  percent: number,
  among = counts.reduce((sum, count) => sum + count, 0),
): number | null {
  if (among <= 0) return null;
  let toRank = Math.ceil((percent * among) / 100);
  for (let at = 0; at < values.length; at++) {
    toRank -= counts[at] ?? 0;
    if (toRank <= 0) return values[at] ?? null;
  }
  return null;
}
