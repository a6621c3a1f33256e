import { Card, CardHeader } from "../ui/card.tsx";
import { Link } from "../ui/link.tsx";
import { InfoTooltip } from "../ui/tooltip.tsx";
import { href } from "../url/href.ts";
import { Plot } from "./plot.tsx";
import { FORMATS, type PlotData, type Series } from "./plot-data.ts";
import { SeriesValue } from "./series-value.tsx";

export interface Chart extends PlotData {
  /** `total` is the series' value over the whole range. */
  series: (Series & { total: number | null })[];
  definition: string;
  /** Shown in place of a chart that has nothing to draw. */
  blank?: string;
}

export function ChartCard({ chart: { definition, blank, ...plot } }: { chart: Chart }) {
  // A line at zero says something; a kind of bar that never occurs does not.
  const series = plot.series.flatMap(({ total, ...one }) =>
    total === null || (plot.shape === "bars" && total === 0) ? [] : { ...one, total },
  );
  const title = (
    <>
      {plot.title}
      <InfoTooltip about={plot.title}>{definition}</InfoTooltip>
    </>
  );
  return (
    <Card aria-label={plot.title} className="flex flex-col justify-between">
      <CardHeader title={title}>
        <ul className="flex flex-wrap gap-x-3">
          {series.map((one) => (
            <li key={one.label}>
              <Link
                href={href(plot.list.path, { ...plot.list.search, ...one.filter })}
                className="block hover:underline"
              >
                <SeriesValue {...one}>{FORMATS[plot.unit](one.total)}</SeriesValue>
              </Link>
            </li>
          ))}
        </ul>
      </CardHeader>
      <div className="pr-5 pb-2 pl-3">
        {series.length > 0 ? (
          <Plot plot={{ ...plot, series }} />
        ) : (
          <p className="mx-auto flex h-40 max-w-sm items-center justify-center pb-6 text-center text-muted">
            {blank ?? "Nothing to measure in this range."}
          </p>
        )}
      </div>
    </Card>
  );
}
