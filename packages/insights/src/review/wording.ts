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

const NONE = "–";
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

export const formatCount = (count: number) => whole.format(count);
export const plural = (count: number, noun: string) =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Only none is 0%, and only all is 100%. */
export function formatRate(rate: number | null): string {
  if (rate === null) return NONE;
  if (rate > 0 && rate < 0.001) return "<0.1%";
  return rate < 1 && rate > 0.999 ? ">99.9%" : percent.format(rate);
}

export function formatMs(ms: number | null): string {
  if (ms === null) return NONE;
  if (ms < 1000) return `${rounded.format(ms)} ms`;
  return ms < 120_000 ? `${rounded.format(ms / 1000)} s` : `${rounded.format(ms / 60_000)} min`;
}

export const formatMetric = (metric: Metric, value: number | null) =>
  metric === "latency" ? formatMs(value) : formatRate(value);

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
