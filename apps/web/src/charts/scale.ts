import { max, min, nice, ticks } from "d3-array";
import { type PlotData, stackAt } from "./plot-data.ts";

/** Shared by the drawing and the crosshair over it. */
export interface Scale {
  domain: [low: number, high: number];
  ticks: number[];
  /** In percent of the plot's height, from its top. */
  y(value: number): number;
}

export function scaleOf(plot: PlotData, steps: number): Scale {
  const { shape, unit, axis, series, fromTop } = plot;
  const values = (
    shape === "bars"
      ? axis.columns.flatMap((_, column) => stackAt(series, column))
      : series.flatMap((line) => line.values)
  ).filter((value) => value !== null);
  const [low, high] = fromTop
    ? nice(Math.min(min(values) ?? 0, 0.9), 1, steps)
    : nice(0, max(values) || 1, steps);
  const isWhole = shape === "bars" || unit === "count";
  return {
    domain: [low, high],
    ticks: ticks(low, high, steps).filter((tick) => !isWhole || Number.isInteger(tick)),
    y: (value) => Math.round((10_000 * (high - value)) / (high - low)) / 100,
  };
}
