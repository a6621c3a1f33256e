import { formatDuration, formatPercent } from "../numbers.ts";
import type { Change, Metric } from "./schema.ts";

export const METRIC_NAMES: Record<Metric, string> = {
  failure_rate: "failure rate",
  fallback_rate: "fallback rate",
  completeness: "completeness",
  latency: "latency",
  run_failure_rate: "run failure rate",
  failover_rate: "model failover rate",
  success_rate: "success rate",
};

const TROUBLES: Record<string, string> = {
  transient: "transient errors",
  permanent: "permanent errors",
  timeout: "timeouts",
  rate_limited: "rate limits",
  partial: "partial answers",
  unclassified: "errors",
  circuit_open: "an open breaker",
};

export const formatMetric = (metric: Metric, value: number | null) =>
  metric === "latency" ? formatDuration(value) : formatPercent(value);

export function nameOfMetric({ metric, percentile }: Pick<Change, "metric" | "percentile">) {
  return percentile ? `p${percentile} ${METRIC_NAMES[metric]}` : METRIC_NAMES[metric];
}

/** Such as "rose from 5% to 10%". */
export function movement({ metric, before, after }: Omit<Change, "evidence" | "percentile">) {
  const verb = (after ?? 0) > (before ?? 0) ? "rose" : "fell";
  return `${verb} from ${formatMetric(metric, before)} to ${formatMetric(metric, after)}`;
}

export const nameOfTrouble = (trouble: string) => TROUBLES[trouble] ?? trouble;

export type Clock = (time: number | string) => string;

/** Such as "Tue 29 Dec, 14:00". */
export function clockIn(timeZone: string): Clock {
  const { format } = new Intl.DateTimeFormat("en-GB", {
    timeZone,
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  return (time) => format(new Date(time));
}
