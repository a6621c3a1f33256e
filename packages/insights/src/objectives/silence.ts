/** An agent is silent when it does nothing at a time of the week at which it is usually busy. */
import { TZDate } from "@date-fns/tz";
import { addWeeks } from "date-fns/addWeeks";
import { formatCountOf } from "../numbers.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, type Range } from "../review/periods.ts";
import { cut, lastOf, minuteStart, sumOver } from "./slices.ts";

/** The longer windows are for agents with little traffic. */
const WINDOWS = [
  { ms: 30 * MINUTE_MS, name: "30 minutes" },
  { ms: 2 * HOUR_MS, name: "2 hours" },
  { ms: 6 * HOUR_MS, name: "6 hours" },
];
const WEEKS_BACK = [1, 2, 3];
/** In each half of a window, so that a day that starts late or ends early is no silence. */
const MIN_USUAL_RUNS = 5;

/** By then the silence is the usual traffic, and the agent is taken to be retired. */
export const RETIRED_AFTER_MS = 15 * DAY_MS;

export type Counts = (Range & { count: number })[];

export interface SilenceWatch {
  nowMs: number;
  timeZone: string;
  /** Since when the server has been up. While it was down, it could hear nothing. */
  listeningSinceMs: number;
}

/** The times whose spans, and the earlier times whose runs, are needed. */
export function silenceSlices(watch: SilenceWatch): { recent: Range[]; usual: Range[] } {
  const halves = WINDOWS.flatMap(({ ms }) => WEEKS_BACK.flatMap((n) => halvesOf(ms, n, watch)));
  return {
    recent: cut(WINDOWS.map(({ ms }) => lastOf(ms, watch.nowMs))),
    usual: cut([...halves, longAgo(watch)]),
  };
}

/** Why the agent counts as silent, if it does. */
export function reasonForSilence(watch: SilenceWatch, spans: Counts, runs: Counts) {
  // One odd week is outvoted, unless the agent is too new to have had another.
  const weeksNeeded = countIn(runs, longAgo(watch)) > 0 ? 2 : 1;
  for (const { ms, name } of WINDOWS) {
    if (countIn(spans, lastOf(ms, watch.nowMs)) > 0) break;
    if (watch.nowMs - ms < watch.listeningSinceMs) break;
    const busyWeeks = WEEKS_BACK.map((weeks) =>
      halvesOf(ms, weeks, watch).map((half) => countIn(runs, half)),
    ).filter((halves) => halves.every((count) => count >= MIN_USUAL_RUNS));
    if (busyWeeks.length < weeksNeeded) continue;
    const usual = busyWeeks.flat().reduce((sum, count) => sum + count) / busyWeeks.length;
    return `Nothing has come from it for ${name}. At this time of the week it usually makes about ${formatCountOf(Math.round(usual), "run")}.`;
  }
  return undefined;
}

/** Whether anything has come since the silence. The shortest window was empty when it fired. */
export function isHeard({ nowMs }: SilenceWatch, spans: Counts, firedAtMs: number): boolean {
  return WINDOWS.some(({ ms }, index) => {
    const window = lastOf(ms, nowMs);
    return (index === 0 || window.from >= firedAtMs) && countIn(spans, window) > 0;
  });
}

/** By the project's clocks, so that a change to summer time does not move the working day. */
function weeksAgo(weeks: number, { nowMs, timeZone }: SilenceWatch): number {
  return addWeeks(new TZDate(minuteStart(nowMs), timeZone), -weeks).getTime();
}

function halvesOf(ms: number, weeks: number, watch: SilenceWatch): Range[] {
  const to = weeksAgo(weeks, watch);
  return [
    { from: to - ms, to: to - ms / 2 },
    { from: to - ms / 2, to },
  ];
}

const longAgo = (watch: SilenceWatch) => ({ from: weeksAgo(4, watch), to: weeksAgo(2, watch) });

const countIn = (counts: Counts, window: Range) => sumOver(counts, window, ({ count }) => count);
