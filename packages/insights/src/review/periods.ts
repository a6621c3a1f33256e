/** The times that a review covers. Weeks run from Monday to Monday on the project's clocks. */
import { TZDate } from "@date-fns/tz";
import { addDays } from "date-fns/addDays";
import { getISOWeek } from "date-fns/getISOWeek";
import { getISOWeekYear } from "date-fns/getISOWeekYear";
import { parseISO } from "date-fns/parseISO";
import { startOfDay } from "date-fns/startOfDay";
import { startOfISOWeek } from "date-fns/startOfISOWeek";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;
const TREND_WEEKS = 8;

/** Epoch milliseconds, on whole minutes. The start is included and the end is not. */
export interface Range {
  from: number;
  to: number;
}

export interface Week extends Range {
  /** Such as 2027-W05. */
  week: string;
}

/** A week, or both ends of a period, or neither. */
export interface PeriodQuery {
  /** An ISO week, or any date in it. */
  week?: string;
  from?: Date;
  to?: Date;
}

export interface Periods {
  before: Range;
  after: Range;
  week: string | null;
  inProgress: boolean;
  weeks: Week[];
}

export function weekAt(ms: number, timeZone: string): Week {
  const start = startOfISOWeek(new TZDate(ms, timeZone));
  // The same date without its zone, in which every step of date-fns would ask Intl for the offset.
  const monday = new Date(start.getFullYear(), start.getMonth(), start.getDate(), 12);
  return {
    week: `${getISOWeekYear(monday)}-W${String(getISOWeek(monday)).padStart(2, "0")}`,
    from: start.getTime(),
    to: startOfDay(addDays(start, 7)).getTime(),
  };
}

/** Undefined if there is no such week or date. */
export function weekNamed(name: string, timeZone: string): Week | undefined {
  const day = parseISO(name);
  if (Number.isNaN(day.getTime())) return undefined;
  const noon = new TZDate(day.getFullYear(), day.getMonth(), day.getDate(), 12, timeZone);
  const found = weekAt(noon.getTime(), timeZone);
  // Week 53 of a year that has 52 would otherwise be the next year's first.
  return name.includes("W") && found.week !== name ? undefined : found;
}

export function periodsOf(query: PeriodQuery, timeZone: string, nowMs: number): Periods {
  const asked = askedRange(query, timeZone, nowMs);
  const now = Math.ceil(nowMs / MINUTE_MS) * MINUTE_MS;
  const inProgress = asked.from < now && now < asked.to;
  const after = { from: asked.from, to: inProgress ? now : asked.to };

  // Whole days go back by the calendar, so that both periods cover the same times of day.
  const days = Math.round((asked.to - asked.from) / DAY_MS);
  const daysBack = (ms: number) => addDays(new TZDate(ms, timeZone), -days).getTime();
  const back =
    daysBack(asked.to) === asked.from ? daysBack : (ms: number) => ms - (asked.to - asked.from);

  const last = weekAt(after.to - 1, timeZone);
  const weeks = Array.from({ length: TREND_WEEKS }, (_, index) => {
    const week = weekAt(last.from + DAY_MS - (TREND_WEEKS - 1 - index) * 7 * DAY_MS, timeZone);
    return { ...week, to: Math.min(week.to, after.to) };
  });
  return {
    before: { from: back(after.from), to: back(after.to) },
    after,
    week: last.from === asked.from && last.to === asked.to ? last.week : null,
    inProgress,
    weeks,
  };
}

function askedRange({ week, from, to }: PeriodQuery, timeZone: string, nowMs: number): Range {
  if (from && to) {
    return {
      from: Math.floor(from.getTime() / MINUTE_MS) * MINUTE_MS,
      to: Math.ceil(to.getTime() / MINUTE_MS) * MINUTE_MS,
    };
  }
  // On a Monday the week has hardly begun, and the one to review is that which has just ended.
  if (week === undefined) return weekAt(nowMs - DAY_MS, timeZone);
  const named = weekNamed(week, timeZone);
  if (!named) throw new RangeError(`There is no week ${week}.`);
  return named;
}

/** Divides the range at every multiple of `widthMs`. */
export function slice({ from, to }: Range, widthMs: number): Range[] {
  const slices: Range[] = [];
  for (let start = from; start < to; ) {
    const end = Math.min((Math.floor(start / widthMs) + 1) * widthMs, to);
    slices.push({ from: start, to: end });
    start = end;
  }
  return slices;
}

/** Hours, or a few hours each where the period is longer than a week. */
export function slotsOf(period: Range, like = period): Range[] {
  return slice(period, Math.ceil((like.to - like.from) / (8 * DAY_MS)) * HOUR_MS);
}

export const holds = ({ from, to }: Range, ms: number) => from <= ms && ms < to;
export const overlap = (a: Range, b: Range) => a.from < b.to && b.from < a.to;
export const iso = (ms: number) => new Date(ms).toISOString();
export const isoRange = ({ from, to }: Range) => ({ from: iso(from), to: iso(to) });

/** Makes one range of each run of neighbours. */
export function joined(ranges: readonly Range[]): Range[] {
  const runs: Range[] = [];
  for (const { from, to } of ranges) {
    const last = runs.at(-1);
    if (last?.to === from) last.to = to;
    else runs.push({ from, to });
  }
  return runs;
}
