"use client";

import { type Packed, unpack } from "../data/packed.ts";
import { type Chart, ChartCard } from "./chart-card.tsx";
import { SharedCrosshair } from "./crosshair.tsx";
import type { Axis } from "./plot-data.ts";

export function LinkedCharts({
  data,
}: {
  data: Packed<{ axis: Axis; charts: Omit<Chart, "axis">[] }>;
}) {
  const { axis, charts } = unpack(data);
  return (
    <SharedCrosshair>
      {charts.map((chart) => (
        <ChartCard key={chart.title} chart={{ ...chart, axis }} />
      ))}
    </SharedCrosshair>
  );
}
