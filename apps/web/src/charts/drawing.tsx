import { memo } from "react";
import { LineChart, ReferenceLine } from "recharts";
import { BottomAxis, LABEL, LeftAxis } from "./axes.tsx";
import { Bars } from "./bars.tsx";
import { Lines } from "./lines.tsx";
import type { PlotData } from "./plot-data.ts";
import type { Scale } from "./scale.ts";

/** The room for the axes around the marks, in pixels. */
interface Inset {
  top: number;
  bottom: number;
  left: number;
}

const FILL = { width: "100%", height: "100%" };

/** It takes no events, so that moving the crosshair over it redraws nothing. */
export const Drawing = memo(
  ({ plot, scale, inset }: { plot: PlotData; scale: Scale; inset: Inset }) => {
    const { axis, limit, unit, series, shape } = plot;
    const Marks = shape === "bars" ? Bars : Lines;
    return (
      <div
        aria-hidden="true"
        inert
        className="absolute inset-0 tabular-nums [&_svg]:overflow-visible"
      >
        <LineChart responsive accessibilityLayer={false} margin={{ top: inset.top }} style={FILL}>
          {inset.bottom > 0 && (
            <BottomAxis
              ticks={axis.ticks}
              isTime={axis.isTime}
              columns={axis.columns.length}
              height={inset.bottom}
            />
          )}
          <LeftAxis domain={scale.domain} ticks={scale.ticks} unit={unit} width={inset.left} />
          <Marks series={series} scale={scale} />
          {limit && (
            <ReferenceLine
              x={limit.at}
              stroke="var(--color-timeout)"
              strokeDasharray="3 3"
              label={{
                ...LABEL,
                value: limit.label,
                position: "top",
                // A timeout stands near the right edge, which a centred label would cross.
                textAnchor: limit.at > axis.columns.length / 2 ? "end" : "start",
              }}
            />
          )}
        </LineChart>
      </div>
    );
  },
);
