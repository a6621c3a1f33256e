import { OUTCOMES } from "@belay/sdk/conventions";
import type { Timeline } from "@belay/store/views";
import type { TimeFormat } from "../format/times.ts";
import { LOOKS } from "../meaning/marks.ts";
import type { Search } from "../url/href.ts";
import type { Chart } from "./chart-card.tsx";
import { FAILURE_KINDS } from "./filters.ts";
import { marked, seriesReader } from "./series.ts";
import { timeAxis } from "./time-axis.ts";

/** `search` is that of the call list for the whole timeline. */
export function callCharts(timeline: Timeline, search: Search, time: TimeFormat) {
  const { measure, percentiles } = seriesReader(timeline);
  const shared = {
    axis: timeAxis(timeline.buckets, time),
    list: { path: "/calls", search, noun: "call" },
  };
  return {
    outcomes: {
      ...shared,
      title: "Calls",
      definition: "Tool calls by how they ended, after every retry and fallback.",
      shape: "bars",
      unit: "count",
      series: OUTCOMES.map((outcome) => ({
        ...marked(outcome),
        ...measure(({ outcomes }) => outcomes[outcome]),
        filter: { outcome },
      })),
    },
    fallbacks: {
      ...shared,
      title: "Fallback activation rate",
      definition: "Calls in which a strategy other than the primary started, over all calls.",
      shape: "lines",
      unit: "percent",
      series: [
        {
          label: "Activated",
          color: LOOKS.fallback.color,
          ...measure(
            (of) => of.fallbackActivationRate,
            (of) => of.fallbackActivations,
          ),
          filter: { fallback: "true" },
        },
      ],
    },
    completeness: {
      ...shared,
      title: "Completeness",
      definition:
        "The mean share of the wanted data that a call returned, over the calls that report it. A failed read counts as 0%.",
      shape: "lines",
      unit: "percent",
      fromTop: true,
      series: [
        {
          label: "Mean",
          color: LOOKS.ok.color,
          ...measure(
            (of) => of.meanCompleteness,
            (of) => of.completenessReports,
          ),
          filter: { maxCompleteness: "1" },
        },
      ],
      blank:
        "None of these calls reports its completeness. Belay's SDK reports it for reads; other instrumentations do not.",
    },
    latency: {
      ...shared,
      title: "Latency",
      definition:
        "The time of a whole call, with its retries and fallbacks. Percentiles are within 1% of the exact value.",
      shape: "lines",
      unit: "duration",
      series: percentiles(
        (of) => of.latencyMs,
        (of) => of.calls,
      ),
    },
    failures: {
      ...shared,
      title: "Failure modes",
      definition:
        "Calls in which an attempt went wrong, even where a retry or fallback saved the call. A call counts once for each mode that it met.",
      shape: "bars",
      unit: "count",
      series: FAILURE_KINDS.map((failure) => ({
        ...marked(failure),
        ...measure(({ callsWithFailure }) => callsWithFailure[failure]),
        filter: { failure },
      })),
      blank: "No attempt failed in this range.",
    },
  } satisfies Record<string, Chart>;
}
