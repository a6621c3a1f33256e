import { usePlotArea } from "recharts";
import type { Mark } from "../meaning/marks.ts";
import { type Series, stackAt } from "./plot-data.ts";
import type { Scale } from "./scale.ts";

/** What went well is most of a stack, and must not drown the rest. */
const QUIET: Mark["kind"][] = ["ok", "completed", "success"];
const SHARE_OF_COLUMN = 0.76;
const MAX_WIDTH = 28;
/** Keeps one call in ten thousand in sight. */
const MIN_HEIGHT = 1.5;

/** A path for each series. Recharts' own bars are several components each, and slow by the hundred. */
export function Bars({ series, scale }: { series: Series[]; scale: Scale }) {
  const area = usePlotArea();
  if (!area) return null;
  const yOf = (value: number) => area.y + (area.height * scale.y(value)) / 100;
  return series.map(({ label, color, mark, values }, index) => {
    const step = area.width / values.length;
    const width = Math.min(Math.max(1, Math.round(SHARE_OF_COLUMN * step)), MAX_WIDTH);
    const bars = values.map((value, column) => {
      if (!value) return "";
      const top = stackAt(series, column)[index] ?? 0;
      const foot = yOf(top - value);
      const left = area.x + (column + 0.5) * step - width / 2;
      return `M${left},${foot}V${Math.min(yOf(top), foot - MIN_HEIGHT)}h${width}V${foot}Z`;
    });
    const opacity = mark && QUIET.includes(mark) ? 0.4 : 1;
    return <path key={label} data-bars d={bars.join("")} fill={color} fillOpacity={opacity} />;
  });
}
