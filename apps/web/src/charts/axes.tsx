import { memo } from "react";
import {
  CartesianGrid,
  XAxis,
  type XAxisTickContentProps,
  YAxis,
  type YAxisTickContentProps,
} from "recharts";
import { type Axis, FORMATS, type PlotData } from "./plot-data.ts";
import type { Scale } from "./scale.ts";

export const LABEL = { fill: "var(--color-muted)", fontSize: 11 };

/** The marks give the axes no data, so each would vanish without `allowDataOverflow`. */
const AXIS = {
  type: "number",
  allowDataOverflow: true,
  axisLine: false,
  tickLine: false,
  tick: drawTick,
} as const;

/** A filter often leaves an axis as it was, and Recharts lays out the whole chart for a new one. */
const isSame = (before: object, now: object) => JSON.stringify(before) === JSON.stringify(now);

interface BottomAxisProps extends Pick<Axis, "ticks" | "isTime"> {
  columns: number;
  height: number;
}

/** Labels stand between columns, where a period or a bin begins. */
export const BottomAxis = memo(({ ticks, isTime, columns, height }: BottomAxisProps) => {
  const labels = new Map(ticks.map(({ at, label }) => [at, label]));
  return (
    <XAxis
      {...AXIS}
      // Without a key, Recharts ignores `domain`.
      dataKey="column"
      height={height}
      domain={[0, columns]}
      ticks={[...labels.keys()]}
      tickFormatter={(at: number) => labels.get(at) ?? ""}
      interval={isTime ? "equidistantPreserveStart" : 0}
    />
  );
}, isSame);

interface LeftAxisProps extends Pick<Scale, "domain" | "ticks">, Pick<PlotData, "unit"> {
  /** With none, there is only a line at zero. */
  width: number;
}

export const LeftAxis = memo(({ domain, ticks, unit, width }: LeftAxisProps) => {
  const format = FORMATS[unit === "count" ? "compact" : unit];
  return (
    <>
      <CartesianGrid
        vertical={false}
        horizontalValues={width === 0 ? [0] : ticks}
        stroke="var(--color-line)"
      />
      <YAxis
        {...AXIS}
        hide={width === 0}
        width={width}
        domain={domain}
        ticks={ticks}
        interval={0}
        tickFormatter={(tick: number) => (tick === 0 && unit === "duration" ? "0" : format(tick))}
      />
    </>
  );
}, isSame);

/** Recharts' own label measures each word in the document, to wrap a text that never needs it. */
function drawTick(tick: XAxisTickContentProps | YAxisTickContentProps) {
  const { x, y, className, textAnchor, verticalAnchor, payload, index, tickFormatter } = tick;
  const dy = verticalAnchor === "start" ? "0.71em" : "0.355em";
  return (
    <text {...LABEL} {...{ x, y, dy, className, textAnchor }}>
      {tickFormatter?.(payload.value, index)}
    </text>
  );
}
