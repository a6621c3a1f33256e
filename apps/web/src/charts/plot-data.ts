/** What a plot draws. Plain data, so it can pass from server to browser. */
import { formatCompact, formatCount, formatDuration, formatPercent } from "@belay/insights/numbers";
import type { Mark } from "../meaning/marks.ts";
import type { Search } from "../url/href.ts";

/** One place along the bottom: a period, or a bin of a histogram. */
export interface Column {
  title: string;
  /** What narrows a list to it. */
  filter: Search;
}

export interface Axis {
  columns: Column[];
  /** `at` counts columns from the left edge. */
  ticks: { at: number; label: string }[];
  /** A drag over periods sets the page's range. */
  isTime: boolean;
}

export interface Series {
  label: string;
  color: string;
  /** The second cue beside the colour. Percentiles need none: they never cross. */
  mark?: Mark["kind"];
  /** Null is a gap. */
  values: (number | null)[];
  /** How many things are behind each value, where the value is not itself that count. */
  behind?: number[];
  /** What narrows a list to it. */
  filter?: Search;
}

export interface PlotData {
  title: string;
  shape: "lines" | "bars";
  unit: keyof typeof FORMATS;
  axis: Axis;
  series: Series[];
  /** The list that a point opens, and what the counts behind it are of. */
  list: { path: string; search: Search; noun: string };
  /** The values are read as a distance from 100%, so the scale hangs from there. */
  fromTop?: boolean;
  /** A line across the plot, `at` columns from the left edge. */
  limit?: { at: number; label: string };
}

export const FORMATS = {
  count: formatCount,
  compact: formatCompact,
  percent: formatPercent,
  duration: formatDuration,
};

export const countBehind = ({ behind, values }: Series, column: number) =>
  (behind ?? values)[column] ?? 0;

/** A point with a gap on both sides is on no line, and needs a dot to be seen. */
export function isIsolated(values: readonly (number | null)[], column: number): boolean {
  const has = (at: number) => typeof values[at] === "number";
  return has(column) && !has(column - 1) && !has(column + 1);
}

/** From the bottom up: where each series' bar ends. */
export function stackAt(series: readonly Series[], column: number): number[] {
  let height = 0;
  return series.map(({ values }) => {
    height += values[column] ?? 0;
    return height;
  });
}
