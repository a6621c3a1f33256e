import { Line } from "./marks.tsx";

interface SparklineProps {
  values: readonly (number | null)[];
  color: string;
  /** The least that its top may stand for, so that a trifle does not look like a spike. */
  atLeast?: number;
}

/** The shape of the figure beside it. */
export function Sparkline({ values, color, atLeast = Number.MIN_VALUE }: SparklineProps) {
  const top = Math.max(atLeast, ...values.map((value) => value ?? 0));
  return (
    <svg
      aria-hidden="true"
      viewBox={`0 0 ${values.length} 100`}
      preserveAspectRatio="none"
      className="h-4 w-16 shrink-0 overflow-visible max-md:hidden"
    >
      <Line
        values={values}
        color={values.some(Boolean) ? color : "var(--color-line)"}
        y={(value) => Math.round(100 - (100 * value) / top)}
      />
    </svg>
  );
}
