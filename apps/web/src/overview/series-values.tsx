import { NO_VALUE } from "../format/numbers.ts";
import type { Measures } from "./chart-data.ts";
import type { ChartSpec, Series } from "./chart-specs.ts";

interface SeriesValuesProps {
  chart: ChartSpec;
  measures: Measures;
  className?: string;
}

/** Each series with its value: the legend for the whole range, the tooltip for one bucket. */
export function SeriesValues({ chart, measures, className }: SeriesValuesProps) {
  return (
    <ul className={className}>
      {chart.series.map((series) => {
        const value = measures[series.measure];
        return (
          <li key={series.measure} className="flex items-center gap-1 text-xs leading-5">
            <Swatch {...series} />
            <span className="grow pr-0.5 text-muted">{series.label}</span>
            <span className="font-medium tabular-nums">
              {typeof value === "number" ? chart.format(value) : NO_VALUE}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function Swatch({ icon: Icon, color, dash }: Series) {
  if (Icon) return <Icon style={{ color }} />;
  return (
    <svg width="16" height="2" aria-hidden="true">
      <path d="M0 1h16" stroke={color} strokeWidth="2" strokeDasharray={dash} />
    </svg>
  );
}
