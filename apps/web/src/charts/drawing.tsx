import { memo } from "react";
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  type DotItemDotProps,
  Line,
  ReferenceLine,
  XAxis,
  YAxis,
} from "recharts";
import type { Mark } from "../meaning/marks.ts";
import { FORMATS, isIsolated, type PlotData, type Series } from "./plot-data.ts";
import type { Scale } from "./scale.ts";

/** The room for the axes around the marks, in pixels. */
interface Inset {
  top: number;
  bottom: number;
  left: number;
}

/** What went well is most of a stack, and must not drown the rest. */
const QUIET: Mark["kind"][] = ["ok", "completed", "success"];
const LABEL = { fill: "var(--color-muted)", fontSize: 11 };
const AXIS = { axisLine: false, tickLine: false, tick: LABEL, allowDataOverflow: true };

/** It takes no events, so that moving the crosshair over it redraws nothing. */
export const Drawing = memo(
  ({ plot, scale, inset }: { plot: PlotData; scale: Scale; inset: Inset }) => {
    const { axis, limit, unit, series, shape } = plot;
    const isBare = inset.left === 0;
    const labels = new Map(axis.ticks.map(({ at, label }) => [at, label]));
    return (
      <div
        aria-hidden="true"
        inert
        className="absolute inset-0 tabular-nums [&_svg]:overflow-visible"
      >
        <ComposedChart
          responsive
          accessibilityLayer={false}
          data={axis.columns.map((_, column) => ({ column }))}
          margin={{ top: inset.top }}
          barCategoryGap="12%"
          style={{ width: "100%", height: "100%" }}
        >
          <CartesianGrid
            vertical={false}
            horizontalValues={isBare ? [0] : scale.ticks}
            stroke="var(--color-line)"
          />
          {/* Even hidden, its height would push the next axis down. */}
          <XAxis hide height={0} dataKey="column" scale="band" />
          {/* Labels stand between columns, where a period or a bin begins. */}
          <XAxis
            {...AXIS}
            xAxisId="edges"
            // Without a key, Recharts ignores `domain` and ends the axis a column early.
            dataKey="column"
            type="number"
            hide={isBare}
            height={inset.bottom}
            domain={[0, axis.columns.length]}
            ticks={[...labels.keys()]}
            tickFormatter={(at: number) => labels.get(at) ?? ""}
            interval={axis.isTime ? "equidistantPreserveStart" : 0}
          />
          <YAxis
            {...AXIS}
            allowDataOverflow={false}
            hide={isBare}
            width={inset.left}
            domain={scale.domain}
            ticks={scale.ticks}
            interval={0}
            tickFormatter={(tick: number) =>
              tick === 0 && unit === "duration"
                ? "0"
                : FORMATS[unit === "count" ? "compact" : unit](tick)
            }
          />
          {shape === "bars" ? series.map(drawBars) : series.toReversed().map(drawLine)}
          {limit && (
            <ReferenceLine
              xAxisId="edges"
              x={limit.at}
              stroke="var(--color-timeout)"
              strokeDasharray="3 3"
              label={{
                ...LABEL,
                value: limit.label,
                position: "top",
                // A timeout stands near the right edge, which a centred label would cross.
                textAnchor: limit.at > axis.columns.length / 2 ? "end" : "start",
              }}
            />
          )}
        </ComposedChart>
      </div>
    );
  },
);

function drawBars({ label, color, mark, values }: Series) {
  return (
    <Bar
      key={label}
      dataKey={({ column }: { column: number }) => values[column] || null}
      stackId="all"
      fill={color}
      fillOpacity={mark && QUIET.includes(mark) ? 0.4 : 1}
      maxBarSize={28}
      // Keeps one call in ten thousand in sight.
      minPointSize={(_, column) => (values[column] ? 1.5 : 0)}
      isAnimationActive={false}
    />
  );
}

function drawLine({ label, color, values }: Series) {
  const dot = ({ index, cx, cy }: DotItemDotProps) =>
    isIsolated(values, index) ? <circle key={index} cx={cx} cy={cy} r={2} fill={color} /> : null;
  return (
    <Line
      key={label}
      dataKey={({ column }: { column: number }) => values[column]}
      type="linear"
      stroke={color}
      strokeWidth={1.5}
      strokeLinejoin="round"
      dot={values.some((_, column) => isIsolated(values, column)) && dot}
      activeDot={false}
      isAnimationActive={false}
    />
  );
}
