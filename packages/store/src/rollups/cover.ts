import { bucketStart, MINUTES_PER_DAY, type MinuteRange, piecesOf } from "./tiers.ts";
import { countBelow } from "./totals.ts";

export const NO_RANGE = -1;

/** A day's rollup takes about as long to read as this many minutes' worth of its hours. */
const PRICE_OF_DAY = 180;

/** The ranges that a bucket is added to and subtracted from. Either may be `NO_RANGE`. */
export interface Use {
  plus: number;
  minus: number;
}

type Part = MinuteRange & { range: number };

/** The index of the range that holds a minute. The ranges are in order, and without overlap. */
export function rangeFinder(ranges: readonly MinuteRange[]): (minute: number) => number {
  const ends = ranges.map(({ to }) => to);
  return (minute) => {
    const index = countBelow(ends, minute + 1);
    return (ranges[index]?.from ?? Infinity) <= minute ? index : NO_RANGE;
  };
}

/**
 * The fewest stored buckets from which some ranges can be summed. A range that holds much of a UTC
 * day takes the whole day less the rest of it: a day in New York is one day and five hours.
 */
export class Cover {
  readonly ranges: readonly MinuteRange[];
  readonly rangeAt: (minute: number) => number;
  /** The runs of days whose rollups are needed. */
  readonly days: MinuteRange[] = [];
  /** The other buckets, by their tier and start. */
  readonly finer = new Map<number, Map<number, Use>>();
  /** The ranges that take days of which they hold only a part. */
  readonly #takers = new Map<number, number>();

  constructor(ranges: readonly MinuteRange[]) {
    this.ranges = ranges;
    this.rangeAt = rangeFinder(ranges);
    const cutDays = new Map<number, Part[]>();
    const cut = (from: number, to: number, range: number) => {
      if (from >= to) return;
      const day = bucketStart(from, MINUTES_PER_DAY);
      const parts = cutDays.get(day) ?? [];
      cutDays.set(day, parts);
      parts.push({ from, to, range });
    };
    ranges.forEach(({ from, to }, range) => {
      const first = Math.min(Math.ceil(from / MINUTES_PER_DAY) * MINUTES_PER_DAY, to);
      const last = Math.max(bucketStart(to, MINUTES_PER_DAY), first);
      cut(from, first, range);
      if (first < last) this.days.push({ from: first, to: last });
      cut(last, to, range);
    });
    for (const [day, parts] of cutDays) this.#coverDay(day, parts);
  }

  /** The range that the rollup of the day from this minute is added to. */
  takerOf(day: number): number {
    const range = this.rangeAt(day);
    const isWhole = (this.ranges[range]?.to ?? day) >= day + MINUTES_PER_DAY;
    return isWhole ? range : (this.#takers.get(day) ?? NO_RANGE);
  }

  #coverDay(day: number, parts: Part[]): void {
    const longest = parts.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));
    const unasked = parts.reduce((left, part) => left - lengthOf(part), MINUTES_PER_DAY);
    if (lengthOf(longest) < unasked + PRICE_OF_DAY) {
      for (const part of parts) this.#use(part, { plus: part.range, minus: NO_RANGE });
      return;
    }
    const end = day + MINUTES_PER_DAY;
    const minus = longest.range;
    this.days.push({ from: day, to: end });
    this.#takers.set(day, minus);
    let from = day;
    for (const part of parts) {
      this.#use({ from, to: part.from }, { plus: NO_RANGE, minus });
      if (part !== longest) this.#use(part, { plus: part.range, minus });
      from = part.to;
    }
    this.#use({ from, to: end }, { plus: NO_RANGE, minus });
  }

  #use(range: MinuteRange, use: Use): void {
    for (const { tier, from, to } of piecesOf([range])) {
      const uses = this.finer.get(tier) ?? new Map<number, Use>();
      this.finer.set(tier, uses);
      for (let minute = from; minute < to; minute += tier) uses.set(minute, use);
    }
  }
}

const lengthOf = ({ from, to }: MinuteRange) => to - from;
