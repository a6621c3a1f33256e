import { formatDuration, formatPercent } from "@belay/insights/numbers";
import type { Bin, StrategyFigures } from "@belay/store/views";
import type { Axis, PlotData } from "../charts/plot-data.ts";
import { LOOKS } from "../meaning/marks.ts";
import type { Search } from "../url/href.ts";

/** `search` is that of the call list for the strategy. */
export function activationPlot(
  { name, trend }: StrategyFigures,
  axis: Axis,
  search: Search,
): PlotData {
  return {
    title: `Activation of ${name}`,
    shape: "bars",
    unit: "count",
    axis,
    list: { path: "/calls", search, noun: "call" },
    series: [
      {
        label: "Reached",
        color: "var(--color-faint)",
        values: trend.reached,
        filter: { stage: "tried" },
      },
      {
        label: "Skipped, circuit open",
        mark: "error",
        color: LOOKS.error.color,
        values: trend.circuitOpen,
        filter: { skip: "circuit_open" },
      },
    ],
  };
}

export function completenessPlot(
  { name, completeness }: StrategyFigures,
  search: Search,
): PlotData {
  const columns = completeness.map(({ above, upTo }) => ({
    title: above === null ? "0%" : `Over ${formatPercent(above)}, up to ${formatPercent(upTo)}`,
    filter: { attemptMinCompleteness: above?.toString(), attemptMaxCompleteness: String(upTo) },
  }));
  const ticks = completeness.flatMap(({ upTo }, index) =>
    upTo % 0.25 === 0 ? { at: index + 0.5, label: formatPercent(upTo) } : [],
  );
  const axis = { columns, ticks, isTime: false };
  return histogram(`Completeness of ${name}`, completeness, axis, LOOKS.ok.color, search);
}

export function latencyPlot(
  { name, latency, timeoutMs }: StrategyFigures,
  search: Search,
): PlotData {
  const columns = latency.map(({ above, upTo }) => ({
    title: `${above === null ? "Up to" : `${formatDuration(above)} –`} ${formatDuration(upTo)}`,
    filter: { attemptMinMs: above?.toString(), attemptMaxMs: String(upTo) },
  }));
  const ticks = latency.flatMap(({ upTo }, index) =>
    index % 6 === 2 ? { at: index + 1, label: formatDuration(Number(upTo.toPrecision(2))) } : [],
  );
  const axis = { columns, ticks, isTime: false };
  const plot = histogram(`Latency of ${name}`, latency, axis, "var(--color-p95)", search);
  if (timeoutMs === null) return plot;
  const label = `Timeout ${formatDuration(timeoutMs)}`;
  return { ...plot, limit: { at: placeOf(timeoutMs, latency), label } };
}

/** In bins from the left, on their logarithmic scale. */
function placeOf(ms: number, bins: readonly Bin[]): number {
  const index = bins.findIndex(({ upTo }) => upTo >= ms);
  const bin = bins[index];
  return bin?.above ? index + Math.log(ms / bin.above) / Math.log(bin.upTo / bin.above) : 0;
}

function histogram(
  title: string,
  bins: readonly Bin[],
  axis: Axis,
  color: string,
  search: Search,
): PlotData {
  return {
    title,
    shape: "bars",
    unit: "count",
    axis,
    list: { path: "/calls", search, noun: "attempt" },
    series: [{ label: "Attempts", color, values: bins.map(({ count }) => count) }],
  };
}
