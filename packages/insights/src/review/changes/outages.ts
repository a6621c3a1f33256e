import { chanceOfBurst, leastChanceOfBurst } from "../../statistics/clustered.ts";
import { minus, NOTHING, rateOf, type Share, totalOf } from "../../statistics/share.ts";
import { type Stretch, worstStretch } from "../../statistics/stretches.ts";
import { DAY_MS, holds, overlap, type Range } from "../periods.ts";
import { bySession, type Measure, type Session } from "./measures.ts";
import type { Slot } from "./sample.ts";

export const MAX_OUTAGE_SLOTS = 12;
const MAX_OUTAGES = 3;
/** An outage holds no more of its period's calls than this. */
const MAX_PART = 0.25;
/** How far it must rise above the usual rate, and how far its edges do. */
const MIN_RISE = 0.25;
const EDGE_RISE = 0.15;

export interface Outage extends Range {
  /** Those that it showed in, the gravest first. */
  measures: [Measure, ...Measure[]];
  p: number;
}

export interface Searched {
  slots: Slot[];
  /** Of both periods. */
  allSlots: Slot[];
  /** Reads single calls, which is slow, so it is asked only about a stretch that stands out. */
  sessions(): Promise<Session[]>;
}

/** The short spells of one period in which many sessions did far worse than usual. */
export async function findOutages(
  period: Searched,
  measures: Measure[],
  alpha: number,
): Promise<Outage[]> {
  const outages: Outage[] = [];
  for (const measure of measures) {
    const ranges = [...stretchesOf(period, measure)];
    if (ranges.length === 0) continue;
    for (const burst of burstsOf(ranges, await period.sessions(), measure, alpha)) {
      const same = outages.find((outage) => overlap(outage, burst));
      if (!same) outages.push({ ...burst, measures: [measure] });
      else {
        same.from = Math.min(same.from, burst.from);
        same.to = Math.max(same.to, burst.to);
        if (!same.measures.includes(measure)) same.measures.push(measure);
      }
    }
  }
  return outages;
}

/** Those that stand out, the worst first. */
function* stretchesOf({ slots, allSlots }: Searched, measure: Measure) {
  const series = slots.map(({ sums }) => measure.shareOf(sums));
  for (let round = 0; round < MAX_OUTAGES; round++) {
    const stretch = worstStretch(series, rateOf(totalOf(series)) + EDGE_RISE);
    if (!stretch) return;
    const range = { from: slots[stretch.start]?.from ?? 0, to: slots[stretch.end - 1]?.to ?? 0 };
    const sameHours = allSlots.filter((slot) => isAtSameHours(slot, range));
    const daily = totalOf(sameHours.map(({ sums }) => measure.shareOf(sums)));
    if (!standsOut(series, stretch, daily)) return;
    yield range;
    series.fill(NOTHING, stretch.start, stretch.end);
  }
}

function* burstsOf(ranges: Range[], sessions: Session[], measure: Measure, alpha: number) {
  const found: Range[] = [];
  for (const range of ranges) {
    const isLeft = (ms: number) => found.every((other) => !holds(other, ms));
    const inside = bySession(sessions, measure, (ms) => holds(range, ms) && isLeft(ms));
    if (leastChanceOfBurst(inside, sessions.length) <= alpha) {
      const outside = bySession(sessions, measure, (ms) => !holds(range, ms) && isLeft(ms));
      const p = chanceOfBurst(inside, outside);
      if (p <= alpha) yield { ...range, p };
    }
    found.push(range);
  }
}

/** Not the peak of a longer bad spell, nor something that happens every day at this time. */
function standsOut(series: Share[], { start, end }: Stretch, daily: Share): boolean {
  const [inside, total] = [totalOf(series.slice(start, end)), totalOf(series)];
  if (end - start > MAX_OUTAGE_SLOTS || inside.of > MAX_PART * total.of) return false;
  const near = totalOf(series.slice(Math.max(0, start - MAX_OUTAGE_SLOTS), end + MAX_OUTAGE_SLOTS));
  const usual = Math.max(...[minus(total, inside), minus(near, inside), daily].map(rateOf));
  return rateOf(inside) >= Math.max(usual + MIN_RISE, 2 * usual);
}

function isAtSameHours(slot: Range, range: Range): boolean {
  const apart = slot.from - range.from;
  const sinceStart = apart - Math.floor(apart / DAY_MS) * DAY_MS;
  return !overlap(slot, range) && sinceStart < range.to - range.from;
}
