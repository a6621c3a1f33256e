import type { Share } from "./share.ts";

export interface Histogram {
  /** From the lowest, each once. */
  values: readonly number[];
  /** Beside `values`. */
  counts: readonly number[];
}

export function mergeHistograms(histograms: readonly Histogram[]): Histogram {
  if (histograms.length <= 1) return histograms[0] ?? { values: [], counts: [] };
  const half = histograms.length >>> 1;
  return merge(mergeHistograms(histograms.slice(0, half)), mergeHistograms(histograms.slice(half)));
}

function merge(a: Histogram, b: Histogram): Histogram {
  if (a.values.length === 0) return b;
  if (b.values.length === 0) return a;
  const values: number[] = [];
  const counts: number[] = [];
  let inA = 0;
  let inB = 0;
  while (inA < a.values.length || inB < b.values.length) {
    const ofA = a.values[inA] ?? Infinity;
    const ofB = b.values[inB] ?? Infinity;
    values.push(Math.min(ofA, ofB));
    counts.push(
      (ofA > ofB ? 0 : (a.counts[inA++] ?? 0)) + (ofB > ofA ? 0 : (b.counts[inB++] ?? 0)),
    );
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
