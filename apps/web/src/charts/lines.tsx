import { Curve, usePlotArea } from "recharts";
import { isIsolated, type Series } from "./plot-data.ts";
import type { Scale } from "./scale.ts";

/** A curve for each series. Recharts' own lines pass through its store, and draw a chart thrice. */
export function Lines({ series, scale }: { series: Series[]; scale: Scale }) {
  const area = usePlotArea();
  if (!area) return null;
  return series.toReversed().map(({ label, color, values }) => {
    const points = values.map((value, column) => ({
      x: area.x + (area.width * (column + 0.5)) / values.length,
      y: value === null ? null : area.y + (area.height * scale.y(value)) / 100,
    }));
    const dot = ({ x, y }: (typeof points)[number], column: number) =>
      y !== null &&
      isIsolated(values, column) && <circle key={column} cx={x} cy={y} r={2} fill={color} />;
    return (
      <g key={label} data-line>
        <Curve
          type="linear"
          points={points}
          fill="none"
          stroke={color}
          strokeWidth={1.5}
          strokeLinejoin="round"
        />
        {points.map(dot)}
      </g>
    );
  });
}
