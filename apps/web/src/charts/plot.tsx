"use client";

import clsx from "clsx";
import { memo, useMemo } from "react";
import { Progress } from "../ui/progress.tsx";
import { Marks } from "./marks.tsx";
import { FORMATS, type PlotData } from "./plot-data.ts";
import { Readout } from "./readout.tsx";
import { type Scale, scaleOf } from "./scale.ts";
import { usePlotControls } from "./use-plot-controls.ts";

interface PlotProps {
  plot: PlotData;
  /** A bare plot has no axes. */
  size?: keyof typeof SIZES;
}

const SIZES = { full: "h-40 pt-2 pb-6 pl-12", small: "h-28 pt-2 pb-6 pl-9", bare: "h-7" };

export function Plot({ plot, size = "full" }: PlotProps) {
  const scale = useMemo(() => scaleOf(plot, size === "full" ? 4 : 2), [plot, size]);
  const { pending, handlers, crosshair, ...state } = usePlotControls(plot, scale);
  return (
    <div className={clsx("@container select-none text-[0.6875rem] text-muted", SIZES[size])}>
      <div
        role="application"
        aria-label={`${plot.title}. Arrow keys move through it, and Enter opens the list behind a point.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys.
        tabIndex={0}
        className="relative h-full cursor-crosshair touch-pan-y rounded-xs outline-offset-4"
        {...handlers}
      >
        <Drawing plot={plot} scale={scale} isBare={size === "bare"} />
        {crosshair && <Readout plot={plot} scale={scale} crosshair={crosshair} {...state} />}
      </div>
      <Progress pending={pending} />
    </div>
  );
}

interface DrawingProps {
  plot: PlotData;
  scale: Scale;
  isBare: boolean;
}

const Drawing = memo(({ plot, scale, isBare }: DrawingProps) => {
  const { axis, limit, unit } = plot;
  const left = (at: number) => `${(100 * at) / axis.columns.length}%`;
  const format = FORMATS[unit === "count" ? "compact" : unit];
  return (
    <div aria-hidden="true" className="pointer-events-none whitespace-nowrap tabular-nums">
      {(isBare ? [0] : scale.ticks).map((tick) => (
        <div key={tick} className="absolute w-full border-t" style={{ top: `${scale.y(tick)}%` }}>
          {!isBare && <span className="absolute right-full -mt-2.5 mr-2">{format(tick)}</span>}
        </div>
      ))}
      <Marks plot={plot} scale={scale} />
      {!isBare &&
        axis.ticks.map(({ at, label }, index) => (
          <span
            key={at}
            className={clsx(
              "absolute top-full mt-1 -translate-x-1/2",
              index % 2 && "@max-sm:hidden",
            )}
            style={{ left: left(at) }}
          >
            {label}
          </span>
        ))}
      {limit && (
        <div
          className="absolute -top-2 bottom-0 border-l border-dashed border-timeout"
          style={{ left: left(limit.at) }}
        >
          <span
            className={clsx(
              "absolute -top-3 px-1 text-ink",
              limit.at > axis.columns.length / 2 && "right-0",
            )}
          >
            {limit.label}
          </span>
        </div>
      )}
    </div>
  );
});
