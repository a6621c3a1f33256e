import { memo } from "react";
import {
  CartesianGrid,
  ComposedChart,
  type DotItemDotProps,
  Line,
  ReferenceLine,
  XAxis,
  YAxis,
} from "recharts";
import { Bars } from "./bars.tsx";
import { FORMATS, isIsolated, type PlotData, type Series } from "./plot-data.ts";
import type { Scale } from "./scale.ts";

/** The room for the axes around the marks, in pixels. */
interface Inset {
  top: number;
  bottom: number;
  left: number;
}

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
            // Lines would be clipped with it. Bars give the axis no data, and it would vanish without.
            allowDataOverflow={shape === "bars"}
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
          {shape === "bars" ? (
            <Bars series={series} scale={scale} />
          ) : (
            series.toReversed().map(drawLine)
          )}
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
