import { MarkIcon } from "../meaning/mark-badges.tsx";
import type { Series } from "./plot-data.ts";

interface SeriesValueProps extends Pick<Series, "label" | "color" | "mark"> {
  isChosen?: boolean;
  children: string;
}

/** A line of a legend or a tooltip. */
export function SeriesValue({ label, color, mark, isChosen, children }: SeriesValueProps) {
  return (
    <span className="flex items-center gap-1 text-xs/5">
      {mark ? (
        <MarkIcon kind={mark} />
      ) : (
        <span className="h-0.75 w-3 rounded-full" style={{ background: color }} />
      )}
      <span className={isChosen ? "grow pr-0.5 font-medium" : "grow pr-0.5 text-muted"}>
        {label}
      </span>{" "}
      <span className="font-medium tabular-nums">{children}</span>
    </span>
  );
}
