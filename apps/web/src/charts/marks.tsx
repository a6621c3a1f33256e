import { line } from "d3-shape";
import type { Mark } from "../meaning/marks.ts";
import { type PlotData, stackAt } from "./plot-data.ts";
import type { Scale } from "./scale.ts";

type Values = readonly (number | null)[];

/** Keeps one call in ten thousand in sight. In percent of the height. */
const LOWEST_BAR = 1.2;
/** In percent of the width. */
const WIDEST_BAR = 6;
/** What went well is most of a stack, and must not drown the rest. */
const QUIET: Mark["kind"][] = ["ok", "completed", "success"];

/** One unit is a column wide and 1% high, so the server can draw it without knowing its size. */
export function Marks({ plot, scale }: { plot: PlotData; scale: Scale }) {
  return (
    <svg
      aria-hidden="true"
      viewBox={`0 0 ${plot.axis.columns.length} 100`}
      preserveAspectRatio="none"
      className="absolute inset-0 size-full overflow-visible"
    >
      {plot.series
        .map(({ label, color, mark, values }, index) =>
          plot.shape === "bars" ? (
            <path
              key={label}
              d={barsOf(plot, index, scale)}
              fill={color}
              opacity={mark && QUIET.includes(mark) ? 0.4 : 1}
            />
          ) : (
            <Line key={label} values={values} color={color} y={scale.y} />
          ),
        )
        .reverse()}
    </svg>
  );
}

function barsOf({ axis: { columns }, series }: PlotData, index: number, { y }: Scale): string {
  const width = Math.min(0.76, (WIDEST_BAR * columns.length) / 100);
  const bars = columns.map((_, column) => {
    const stack = stackAt(series, column);
    const [low, high] = [stack[index - 1] ?? 0, stack[index] ?? 0];
    if (low === high) return "";
    const left = (column + (1 - width) / 2).toFixed(2);
    return `M${left},${y(low)}V${Math.min(y(high), y(low) - LOWEST_BAR)}h${width}V${y(low)}z`;
  });
  return bars.join("");
}

export function Line({ values, color, y }: { values: Values; color: string; y: Scale["y"] }) {
  const has = (column: number) => typeof values[column] === "number";
  const pathOf = (isDrawn: (column: number) => boolean) =>
    line<number | null>(
      (_, column) => column + 0.5,
      (value) => y(value ?? 0),
    ).defined((_, column) => isDrawn(column))(values) ?? undefined;
  // A point with a gap on both sides is on no line, and needs a dot to be seen.
  const dots = pathOf((column) => has(column) && !has(column - 1) && !has(column + 1));
  return (
    <g fill="none" stroke={color} strokeLinecap="round" strokeLinejoin="round">
      <path d={pathOf(has)} strokeWidth={1.5} vectorEffect="non-scaling-stroke" />
      {dots && <path data-dots d={dots} strokeWidth={3} vectorEffect="non-scaling-stroke" />}
    </g>
  );
}
