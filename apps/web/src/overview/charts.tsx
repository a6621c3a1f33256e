"use client";

import { Card, CardHeader } from "../ui/card.tsx";
import { Progress } from "../ui/progress.tsx";
import { InfoTooltip } from "../ui/tooltip.tsx";
import { type Search, tracesHref } from "../url/href.ts";
import { useNavigate } from "../url/use-navigate.ts";
import type { ChartData, ChartPoint } from "./chart-data.ts";
import { CHARTS, type ChartSpec } from "./chart-specs.ts";
import { SeriesValues } from "./series-values.tsx";
import { TimeChart } from "./time-chart.tsx";

interface ChartsProps {
  data: ChartData;
  /** The trace list's parameters for the project and tool on show. */
  scope: Search;
}

export function Charts({ data, scope }: ChartsProps) {
  const { pending, open } = useNavigate();
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      {CHARTS.map((chart) => (
        <ChartCard
          key={chart.title}
          chart={chart}
          data={data}
          onOpen={({ from, to }) => open(tracesHref({ ...scope, ...chart.filter, from, to }))}
        />
      ))}
      <Progress pending={pending} />
    </div>
  );
}

interface ChartCardProps {
  chart: ChartSpec;
  data: ChartData;
  onOpen(point: ChartPoint): void;
}

function ChartCard({ chart, data, onOpen }: ChartCardProps) {
  // A line at zero says something; a kind of bar that never occurs does not.
  const series = chart.series.filter(({ measure }) => {
    const total = data.total[measure];
    return typeof total === "number" && (chart.shape === "lines" || total > 0);
  });
  const drawn = { ...chart, series };
  const title = (
    <>
      {chart.title}
      <InfoTooltip about={chart.title}>{chart.definition}</InfoTooltip>
    </>
  );
  return (
    <Card aria-label={chart.title} className="flex flex-col justify-between">
      <CardHeader title={title}>
        <SeriesValues chart={drawn} measures={data.total} className="flex flex-wrap gap-x-3" />
      </CardHeader>
      <div className="h-44 px-1 pb-2">
        {series.length > 0 ? (
          <TimeChart chart={drawn} data={data} onOpen={onOpen} />
        ) : (
          <p className="mx-auto flex h-full max-w-sm items-center justify-center px-4 pb-6 text-center text-muted">
            {chart.blank}
          </p>
        )}
      </div>
    </Card>
  );
}
