import { pack } from "../data/packed.ts";
import type { Chart } from "./chart-card.tsx";
import { LinkedCharts } from "./linked-charts.tsx";

/** The charts must have one axis, which is sent once. */
export function ChartCards({ charts }: { charts: readonly Chart[] }) {
  const [first] = charts;
  if (!first) return null;
  const rest = charts.map(({ axis, ...chart }) => chart);
  return <LinkedCharts data={pack({ axis: first.axis, charts: rest })} />;
}
