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

function Swatch({ icon: Icon, color }: Series) {
  if (Icon) return <Icon style={{ color }} />;
  return <span className="h-0.5 w-3 rounded-full" style={{ background: color }} />;
}
