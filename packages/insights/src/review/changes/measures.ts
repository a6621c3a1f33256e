/** Every metric as a share of bad trials, so that one test serves for all. */
import { percentileOf, shareAbove } from "../../statistics/histogram.ts";
import { rateOf, type Share } from "../../statistics/share.ts";
import type { Metric } from "../schema.ts";
import type { Observation, Subject } from "../source.ts";
import type { Counts, Sums } from "../sums.ts";

export interface Measure {
  metric: Metric;
  percentile: 50 | 95 | null;
  /** For latency, what makes a call slow. */
  slowMs?: number;
  shareOf(sums: Sums): Share;
  shareOfOne(observation: Observation): Share;
  /** The figure that people see. */
  valueOf(sums: Sums): number | null;
  matters(before: Sums, after: Sums): boolean;
}

/** A change matters if it is by a quarter or ten points, and is not tiny. */
const MIN_RATIO = 1.25;
const LARGE_STEP = 0.1;
const MIN_STEP = { failure: 0.005, other: 0.01, latencyMs: 25 };

/** Spelt out, since a lookup by a variable key is several times slower and runs for every call. */
const SHARES = {
  failed: (counts) => ({ bad: counts.failed, of: counts.settled }),
  fallbacks: (counts) => ({ bad: counts.fallbacks, of: counts.chances }),
  shortfall: (counts) => ({ bad: counts.shortfall, of: counts.reports }),
} satisfies Record<string, (counts: Counts) => Share>;

function rate(metric: Metric, part: keyof typeof SHARES): Measure {
  const shareOf = SHARES[part];
  return {
    metric,
    percentile: null,
    shareOf,
    shareOfOne: shareOf,
    valueOf(sums) {
      const { bad, of } = shareOf(sums);
      if (of <= 0) return null;
      return (part === "shortfall" ? of - bad : bad) / of;
    },
    matters(before, after) {
      const [a, b] = [rateOf(shareOf(before)), rateOf(shareOf(after))];
      const minStep = part === "failed" ? MIN_STEP.failure : MIN_STEP.other;
      return Math.abs(a - b) >= LARGE_STEP || differ(a, b, minStep);
    },
  };
}

function differ(a: number, b: number, minStep: number): boolean {
  return Math.abs(a - b) >= minStep && Math.max(a, b) >= MIN_RATIO * Math.min(a, b);
}

/** The gravest first. */
export const RATES = {
  tool: [
    rate("failure_rate", "failed"),
    rate("fallback_rate", "fallbacks"),
    rate("completeness", "shortfall"),
  ],
  agent: [
    rate("run_failure_rate", "failed"),
    rate("failover_rate", "fallbacks"),
    rate("success_rate", "shortfall"),
  ],
} as const;

function latency(percentile: 50 | 95, slowMs: number): Measure {
  const figureOf = (sums: Sums) => percentileOf(sums.latency, percentile);
  return {
    metric: "latency",
    percentile,
    slowMs,
    shareOf: (sums) => shareAbove(sums.latency, slowMs),
    shareOfOne: ({ durationMs }) => ({ bad: durationMs > slowMs ? 1 : 0, of: 1 }),
    valueOf: figureOf,
    matters: (before, after) =>
      differ(figureOf(before) ?? 0, figureOf(after) ?? 0, MIN_STEP.latencyMs),
  };
}

/**
 * A percentile has moved if the share of calls beyond a point between its two values has. That
 * ignores a leap across the empty stretch between answers and timeouts, which a few calls can cause.
 */
export function changeMeasures(kind: Subject["kind"], before: Sums, after: Sums): Measure[] {
  if (kind === "agent") return [...RATES.agent];
  const percentiles = ([95, 50] as const).map((percent) => {
    const [a, b] = [percentileOf(before.latency, percent), percentileOf(after.latency, percent)];
    return latency(percent, Math.sqrt((a ?? 0) * (b ?? 0)));
  });
  return [...RATES.tool, ...percentiles];
}

/** In an outage, a slow call is one that takes twice what nine in ten do. */
export function outageMeasures(kind: Subject["kind"], overall: Sums): Measure[] {
  if (kind === "agent") return [...RATES.agent];
  const usualMs = percentileOf(overall.latency, 90) ?? 0;
  return [...RATES.tool, latency(95, Math.max(2 * usualMs, usualMs + MIN_STEP.latencyMs))];
}

export type Session = readonly Observation[];

export function sessionsOf(observations: readonly Observation[]): Session[] {
  const sessions = new Map<number, Observation[]>();
  for (const observation of observations) {
    const session = sessions.get(observation.session);
    if (session) session.push(observation);
    else sessions.set(observation.session, [observation]);
  }
  return [...sessions.values()];
}

/** A share for each session that has a trial at one of the times that count. */
export function bySession(
  sessions: readonly Session[],
  measure: Measure,
  counts: (atMs: number) => boolean,
): Share[] {
  const shares: Share[] = [];
  for (const session of sessions) {
    let bad = 0;
    let of = 0;
    for (const observation of session) {
      if (!counts(observation.atMs)) continue;
      const share = measure.shareOfOne(observation);
      bad += share.bad;
      of += share.of;
    }
    if (of > 0) shares.push({ bad, of });
  }
  return shares;
}
