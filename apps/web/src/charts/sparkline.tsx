import { line } from "d3-shape";
import { isIsolated } from "./plot-data.ts";

interface SparklineProps {
  values: readonly (number | null)[];
  color: string;
  /** The least that its top may stand for, so that a trifle does not look like a spike. */
  atLeast?: number;
}

/** The shape of the figure beside it. A table has hundreds, so it is a bare path and not a chart. */
export function Sparkline({ values, color, atLeast = Number.MIN_VALUE }: SparklineProps) {
  const top = Math.max(atLeast, ...values.map((value) => value ?? 0));
  const path = line<number | null>(
    (_, column) => column + 0.5,
    (value) => Math.round(100 - (100 * (value ?? 0)) / top),
  );
  const lines = path.defined((value) => value !== null)(values);
  const dots = path.defined((_, column) => isIsolated(values, column))(values);
  return (
    <svg
      aria-hidden="true"
      viewBox={`0 0 ${values.length} 100`}
      preserveAspectRatio="none"
      className="h-4 w-16 shrink-0 overflow-visible max-md:hidden"
      fill="none"
      stroke={values.some(Boolean) ? color : "var(--color-line)"}
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      {lines && <path d={lines} strokeWidth={1.5} vectorEffect="non-scaling-stroke" />}
      {dots && <path d={dots} strokeWidth={3} vectorEffect="non-scaling-stroke" />}
    </svg>
  );
}
