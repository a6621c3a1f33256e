import type { WaterfallRow } from "./waterfall-rows.ts";

/** The axis stretches by up to `maxStretch` to take in a budget. More would squeeze the bars. */
export function axisOf(rows: readonly WaterfallRow[], maxStretch = 2) {
  const endMs = rows.reduce((end, row) => Math.max(end, row.startMs + row.durationMs), 0);
  const deadlines = rows.flatMap(({ deadlineMs = Infinity }) =>
    deadlineMs <= maxStretch * endMs ? deadlineMs : [],
  );
  return {
    totalMs: deadlines.reduce((end, deadlineMs) => Math.max(end, deadlineMs), endMs),
    showsBudget: deadlines.length > 0,
  };
}
