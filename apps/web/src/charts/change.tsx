import { formatCompact } from "@belay/insights/numbers";
import { ArrowDown, ArrowUp } from "lucide-react";
import { LOOKS } from "../meaning/marks.ts";
import { Badge } from "../ui/badge.tsx";
import { FORMATS } from "./plot-data.ts";

export interface Comparison {
  value: number | null;
  before: number | null;
  unit: keyof typeof FORMATS;
  /** Absent where neither way is better. */
  better?: "higher" | "lower";
}

/** A smaller change is shown without a verdict. */
const NOTABLE = { points: 0.5, percent: 10 };

/** A rate changes in points, and anything else in percent of what it was. */
export function Change({ value, before, unit, better, since }: Comparison & { since: string }) {
  const isRate = unit === "percent";
  if (value === null || before === null || (!isRate && before === 0)) return null;
  const change = 100 * (isRate ? value - before : value / before - 1);
  const size = Math.abs(change);
  const title = `${FORMATS[unit](before)} in ${since}`;
  if (size < 0.05) {
    return (
      <span title={title} className="text-xs text-muted">
        No change
      </span>
    );
  }
  const isNotable = better && size >= (isRate ? NOTABLE.points : NOTABLE.percent);
  const isBetter = change > 0 === (better === "higher");
  const Arrow = change > 0 ? ArrowUp : ArrowDown;
  return (
    <span title={title} className="relative inline-flex">
      <Badge color={isNotable ? LOOKS[isBetter ? "ok" : "failed"].color : undefined}>
        <Arrow className="-mx-0.5 size-3" />
        <span className="sr-only">{change > 0 ? "Up" : "Down"} </span>
        {formatCompact(size)}
        {isRate ? " pt" : "%"}
        <span className="sr-only"> from {title}</span>
      </Badge>
    </span>
  );
}
