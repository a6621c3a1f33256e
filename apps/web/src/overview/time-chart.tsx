import clsx from "clsx";
import { type RefObject, useEffect, useRef } from "react";
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  type DotItemDotProps,
  Line,
  Tooltip,
  useActiveTooltipLabel,
  XAxis,
  YAxis,
  type YAxisProps,
} from "recharts";
import { formatCountOf } from "../format/numbers.ts";
import { FLOATING } from "../ui/card.tsx";
import type { ChartData, ChartPoint, Measures } from "./chart-data.ts";
import type { ChartSpec, Series } from "./chart-specs.ts";
import { SeriesValues } from "./series-values.tsx";

interface TimeChartProps {
  chart: ChartSpec;
  data: ChartData;
  onOpen(point: ChartPoint): void;
}

const AXIS = {
  axisLine: false,
  tickLine: false,
  tick: { fill: "var(--color-muted)", fontSize: 11 },
};

export function TimeChart({ chart, data: { points, ticks, total }, onOpen }: TimeChartProps) {
  const focused = useRef<unknown>(undefined);
  const pointAt = (from: unknown) => points.find((point) => point.from === from);
  const open = (from: unknown) => {
    const point = pointAt(from);
    if (point?.calls) onOpen(point);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the key comes from the focusable chart within.
    <div className="group h-full" onKeyDown={({ key }) => key === "Enter" && open(focused.current)}>
      <ComposedChart
        responsive
        data={points}
        syncId="overview"
        aria-label={`${chart.title}. Arrow keys move through time, and Enter opens the traces.`}
        margin={{ top: 8, right: 16, bottom: 0, left: 0 }}
        barCategoryGap="12%"
        style={{ width: "100%", height: "100%", cursor: "pointer" }}
        onClick={({ activeLabel }) => open(activeLabel)}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey="from"
          scale="band"
          height={22}
          ticks={Object.keys(ticks)}
          tickFormatter={(from: string) => ticks[from] ?? ""}
          interval="equidistantPreserveStart"
          minTickGap={28}
        />
        <YAxis
          {...AXIS}
          width={58}
          interval={0}
          domain={domainOf(chart, total)}
          allowDecimals={chart.shape === "lines"}
          tickFormatter={chart.format}
        />
        <Tooltip
          filterNull={false}
          isAnimationActive={false}
          position={{ y: 0 }}
          cursor={{ stroke: "var(--color-faint)" }}
          content={({ label }) => <PointTooltip chart={chart} point={pointAt(label)} />}
        />
        {chart.shape === "bars"
          ? chart.series.map(drawBar)
          : chart.series.toReversed().map((series) => drawLine(series, points))}
        <TrackFocus into={focused} />
      </ComposedChart>
    </div>
  );
}

function domainOf({ fromTop, series }: ChartSpec, total: Measures): YAxisProps["domain"] {
  // Down in fifths, so that the four steps of the axis are whole percentages.
  if (fromTop) return [(lowest: number) => Math.min(Math.floor(lowest * 5), 4) / 5, 1];
  // Left to itself, Recharts gives a line of zeros an axis up to 4, which is 400%.
  return [0, series.some(({ measure }) => total[measure]) ? "auto" : 1];
}

function drawBar({ measure, color }: Series) {
  return (
    <Bar
      key={measure}
      dataKey={`measures.${measure}`}
      stackId="all"
      fill={color}
      maxBarSize={24}
      isAnimationActive={false}
    />
  );
}

function drawLine({ measure, color }: Series, points: readonly ChartPoint[]) {
  const has = (index: number) => typeof points[index]?.measures[measure] === "number";
  // A point with a gap on both sides is on no line, and needs a dot to be seen.
  const isolatedDot = ({ index, cx, cy }: DotItemDotProps) =>
    has(index) && !has(index - 1) && !has(index + 1) ? (
      <circle key={index} cx={cx} cy={cy} r={2.5} fill={color} />
    ) : null;
  return (
    <Line
      key={measure}
      dataKey={`measures.${measure}`}
      type="linear"
      stroke={color}
      strokeWidth={1.5}
      strokeLinejoin="round"
      dot={isolatedDot}
      activeDot={{ r: 3.5, stroke: "var(--color-surface)" }}
      isAnimationActive={false}
    />
  );
}

function PointTooltip({ chart, point }: { chart: ChartSpec; point: ChartPoint | undefined }) {
  if (!point) return null;
  const series = chart.series.filter(
    ({ measure }) => chart.shape === "lines" || point.measures[measure],
  );
  return (
    <div
      role="status"
      className={clsx(FLOATING, "whitespace-nowrap px-2.5 py-1.5 text-xs leading-5")}
    >
      {/* The other charts follow the crosshair too, and need not repeat the time. */}
      <p className="hidden justify-between gap-3 group-focus-within:flex group-hover:flex">
        <span className="font-medium">{point.period}</span>
        <span className="text-muted">{formatCountOf(point.calls, "call")}</span>
      </p>
      {point.calls > 0 && series.length > 0 ? (
        <SeriesValues chart={{ ...chart, series }} measures={point.measures} />
      ) : (
        <p className="text-muted">{point.calls > 0 ? "None" : "Nothing ran"}</p>
      )}
    </div>
  );
}

/** Recharts tells only its descendants which point the arrow keys have reached. */
function TrackFocus({ into }: { into: RefObject<unknown> }) {
  const label = useActiveTooltipLabel();
  useEffect(() => {
    into.current = label;
  }, [into, label]);
  return null;
}
