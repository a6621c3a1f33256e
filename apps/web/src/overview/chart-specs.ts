import { FAILURE_MODES } from "@belay/sdk/conventions";
import type { LucideIcon } from "lucide-react";
import { formatCount, formatDuration, formatPercent } from "../format/numbers.ts";
import { LOOKS } from "../meaning/marks.ts";
import type { Search } from "../url/href.ts";
import type { Measure } from "./chart-data.ts";

export interface Series {
  measure: Measure;
  label: string;
  color: string;
  /** The second cue beside the colour. Percentiles need none: they never cross. */
  icon?: LucideIcon;
}

export interface ChartSpec {
  title: string;
  definition: string;
  shape: "lines" | "bars";
  series: readonly Series[];
  format(value: number): string;
  /** The measure is a ratio that is read as a distance from 100%, so its axis hangs from there. */
  fromTop?: boolean;
  /** What narrows the traces behind a point. */
  filter?: Search;
  /** Shown in place of a chart that has nothing to draw. */
  blank: string;
}

const NO_CALLS = "No calls in this range.";

export const CHARTS: readonly ChartSpec[] = [
  {
    title: "Fallback activation rate",
    definition: "Calls in which a strategy other than the primary started, over all calls.",
    shape: "lines",
    series: [{ measure: "fallbackRate", label: "Activated", color: LOOKS.fallback.color }],
    format: formatPercent,
    filter: { fallback: "true" },
    blank: NO_CALLS,
  },
  {
    title: "Completeness",
    definition:
      "The mean share of the wanted data that a call returned, over the calls that report it. A failed read counts as 0%.",
    shape: "lines",
    series: [{ measure: "completeness", label: "Mean", color: LOOKS.ok.color }],
    format: formatPercent,
    fromTop: true,
    blank:
      "None of these calls reports its completeness. Belay's SDK reports it for reads; other instrumentations do not.",
  },
  {
    title: "Latency",
    definition:
      "The time of a whole call, with its retries and fallbacks. Percentiles are within 1% of the exact value.",
    shape: "lines",
    series: [
      { measure: "p50", label: "p50", color: "var(--color-p50)" },
      { measure: "p95", label: "p95", color: "var(--color-p95)" },
      { measure: "p99", label: "p99", color: "var(--color-p99)" },
    ],
    format: formatDuration,
    blank: NO_CALLS,
  },
  {
    title: "Failure modes",
    definition:
      "Attempts that went wrong, by cause, even where a retry or fallback saved the call.",
    shape: "bars",
    series: [...FAILURE_MODES, "unclassified" as const].map((mode) => ({
      measure: mode,
      ...LOOKS[mode],
    })),
    format: formatCount,
    blank: "No attempt failed in this range.",
  },
];
