import { type Histogram, mergeHistograms } from "../statistics/histogram.ts";

/** Tools and agents go wrong in the same three ways. Each is a part, then its whole. */
export interface Counts {
  /** Calls or runs that failed, of those that count either way. */
  failed: number;
  settled: number;
  /** Calls that fell back, of all calls. For an agent, model calls that failed over. */
  fallbacks: number;
  chances: number;
  /** What completeness lacks of 1, of calls that report it. For an agent, runs judged to fail. */
  shortfall: number;
  reports: number;
}

export interface Sums extends Counts {
  /** Calls or runs. */
  count: number;
  /** Of calls, in milliseconds. Empty for an agent. */
  latency: Histogram;
}

export function addUp(parts: readonly Sums[]): Sums {
  const sum = (key: keyof Counts | "count") => parts.reduce((total, part) => total + part[key], 0);
  return {
    count: sum("count"),
    failed: sum("failed"),
    settled: sum("settled"),
    fallbacks: sum("fallbacks"),
    chances: sum("chances"),
    shortfall: sum("shortfall"),
    reports: sum("reports"),
    latency: mergeHistograms(parts.map(({ latency }) => latency)),
  };
}

export const NO_SUMS = addUp([]);
