import type { WaterfallRow } from "./waterfall-rows.ts";

/** How far the axis stretches to take in a budget. One further off would squeeze the bars. */
const MAX_STRETCH = 2;

export function axisOf(rows: readonly WaterfallRow[]) {
  const endMs = rows.reduce((end, row) => Math.max(end, row.startMs + row.durationMs), 0);
  const deadlines = rows.flatMap(({ deadlineMs = Infinity }) =>
    deadlineMs <= MAX_STRETCH * endMs ? deadlineMs : [],
  );
  return {
    totalMs: deadlines.reduce((end, deadlineMs) => Math.max(end, deadlineMs), endMs),
    showsBudget: deadlines.length > 0,
  };
}
