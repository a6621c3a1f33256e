"use client";

import { useMemo } from "react";
import { Drawing } from "#drawing";
import { Progress } from "../ui/progress.tsx";
import { useIsHydrated } from "../ui/use-is-hydrated.ts";
import type { PlotData } from "./plot-data.ts";
import { Readout } from "./readout.tsx";
import { scaleOf } from "./scale.ts";
import { usePlotControls } from "./use-plot-controls.ts";

interface PlotProps {
  plot: PlotData;
  /** A bare plot has no axes. */
  size?: keyof typeof SIZES;
}

const SIZES = {
  full: { height: 160, steps: 4, inset: { top: 8, bottom: 24, left: 52 } },
  small: { height: 112, steps: 2, inset: { top: 8, bottom: 24, left: 40 } },
  bare: { height: 28, steps: 2, inset: { top: 0, bottom: 0, left: 0 } },
};

export function Plot({ plot, size = "full" }: PlotProps) {
  const { height, steps, inset } = SIZES[size];
  const scale = useMemo(() => scaleOf(plot, steps), [plot, steps]);
  const { pending, handlers, crosshair, ...state } = usePlotControls(plot, scale);
  const isHydrated = useIsHydrated();
  return (
    <div className="relative select-none" style={{ height }}>
      {isHydrated && <Drawing plot={plot} scale={scale} inset={inset} />}
      <div
        role="application"
        aria-label={`${plot.title}. Arrow keys move through it, and Enter opens the list behind a point.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys.
        tabIndex={0}
        className="absolute right-0 cursor-crosshair touch-pan-y rounded-xs outline-offset-4"
        style={inset}
        {...handlers}
      >
        {crosshair && <Readout plot={plot} scale={scale} crosshair={crosshair} {...state} />}
      </div>
      <Progress pending={pending} />
    </div>
  );
}
