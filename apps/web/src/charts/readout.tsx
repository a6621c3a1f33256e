import { formatCountOf, NO_VALUE } from "@belay/insights/numbers";
import clsx from "clsx";
import { FLOATING } from "../ui/card.tsx";
import type { Crosshair } from "./crosshair.tsx";
import { countBehind, FORMATS, type PlotData } from "./plot-data.ts";
import type { Scale } from "./scale.ts";
import { SeriesValue } from "./series-value.tsx";

interface ReadoutProps {
  plot: PlotData;
  scale: Scale;
  crosshair: Crosshair;
  /** The other plots follow the crosshair too, and need not repeat the time. */
  isOwn: boolean;
  /** The series that a click would open. */
  chosen: number | undefined;
}

/** The crosshair, and the values under it. */
export function Readout({ plot, scale, crosshair, isOwn, chosen }: ReadoutProps) {
  const { column, anchor = column } = crosshair;
  const { axis, series, shape, unit, list } = plot;
  const percent = (columns: number) => `${(100 * columns) / axis.columns.length}%`;
  const [first, last] = [Math.min(anchor, column), Math.max(anchor, column)];
  if (first < last) {
    return (
      <div
        className="pointer-events-none absolute inset-y-0 border-x border-focus bg-focus/10"
        style={{ left: percent(first), width: percent(last + 1 - first) }}
      />
    );
  }

  const shown = series.flatMap((one, index) => {
    const value = one.values[column] ?? null;
    return value === null || (shape === "bars" && value === 0) ? [] : { ...one, index, value };
  });
  const opened = series[chosen ?? -1];
  return (
    <div
      className="pointer-events-none absolute inset-y-0 z-10 border-l border-faint"
      style={{ left: percent(column + 0.5) }}
    >
      {shape === "lines" &&
        shown.map(({ label, color, value }) => (
          <span
            key={label}
            className="absolute -ml-px size-2 -translate-1/2 rounded-full ring-2 ring-surface"
            style={{ top: `${scale.y(value)}%`, background: color }}
          />
        ))}
      <div
        role={isOwn ? "status" : undefined}
        className={clsx(
          FLOATING,
          "absolute top-0 whitespace-nowrap px-2.5 py-1.5 text-xs/5 text-ink",
          column < axis.columns.length / 2 ? "left-2.5" : "right-2.5",
        )}
      >
        {isOwn && <p className="font-medium">{axis.columns[column]?.title}</p>}
        {(shape === "bars" ? shown.toReversed() : shown).map(({ value, index, ...one }) => (
          <SeriesValue key={one.label} {...one} isChosen={shape === "bars" && index === chosen}>
            {FORMATS[unit](value)}
          </SeriesValue>
        ))}
        {shown.length === 0 && <p className="text-muted">{isOwn ? "None" : NO_VALUE}</p>}
        {opened && (
          <p className="mt-1 border-t pt-1 text-muted">
            Open {formatCountOf(countBehind(opened, column), list.noun)}
          </p>
        )}
      </div>
    </div>
  );
}
