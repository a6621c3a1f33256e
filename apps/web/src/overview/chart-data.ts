import type { FailureMode } from "@belay/sdk/conventions";
import type { CallFigures, Timeline } from "@belay/store/views";
import type { TimeFormat } from "../format/times.ts";

export type Measure =
  "fallbackRate" | "completeness" | "p50" | "p95" | "p99" | FailureMode | "unclassified";

/** A measure that is absent or null is a gap. */
export type Measures = Partial<Record<Measure, number | null>>;

export interface ChartPoint {
  from: string;
  to: string;
  period: string;
  calls: number;
  measures: Measures;
}

/** A timeline cut down to what the charts draw, with its times already written out. */
export interface ChartData {
  points: ChartPoint[];
  total: Measures;
  /** Axis labels by the start of their bucket. */
  ticks: Record<string, string>;
}

export function toChartData({ buckets, bucketMs, total }: Timeline, time: TimeFormat): ChartData {
  const points = buckets.map(({ from, to, figures }) => ({
    from,
    to,
    period: time.period(from, to),
    calls: figures?.calls ?? 0,
    measures: figures ? measuresOf(figures) : {},
  }));
  // A tick stands where the label changes. The first bucket is cut to the range, and gets none.
  const labels = buckets.map(({ from }) => time.tick(from, buckets.length * bucketMs));
  const ticks: Record<string, string> = {};
  buckets.forEach(({ from }, index) => {
    const label = labels[index];
    const previous = buckets.length > 1 ? labels[Math.max(index - 1, 0)] : undefined;
    if (label && label !== previous) ticks[from] = label;
  });
  return { points, ticks, total: measuresOf(total) };
}

function measuresOf(figures: CallFigures): Measures {
  const { p50, p95, p99 } = figures.latencyMs;
  return {
    fallbackRate: figures.fallbackActivationRate,
    completeness: figures.meanCompleteness,
    p50,
    p95,
    p99,
    ...figures.attemptFailures,
    unclassified: figures.unclassifiedFailures,
  };
}
