import { tzOffset } from "@date-fns/tz";
import { bucketStart, MINUTES_PER_DAY, type MinuteRange } from "../rollups/tiers.ts";
import { dateAt } from "./range.ts";

const MAX_BUCKETS = 120;
const [HOUR, DAY, WEEK] = [60, MINUTES_PER_DAY, 7 * MINUTES_PER_DAY];
const WIDTHS = [1, 5, 15, 30, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY];
/** The first Monday of 1970, from which weeks are counted. */
const ORIGIN = 4 * DAY;

/** In minutes. */
export function bucketWidth({ from, to }: MinuteRange, maxBuckets = MAX_BUCKETS): number {
  const narrowest = (to - from) / maxBuckets;
  return WIDTHS.find((width) => width >= narrowest) ?? Math.ceil(narrowest / WEEK) * WEEK;
}

/** Divides the range where the zone's clocks show a multiple of `width`. */
export function bucketsOf(range: MinuteRange, width: number, timeZone: string): MinuteRange[] {
  // Asking Intl is slow, and each edge is asked about three times in a row.
  let known = { minute: Number.NaN, offset: 0 };
  const offsetAt = (minute: number) => {
    if (minute !== known.minute) {
      known = { minute, offset: Math.round(tzOffset(timeZone, dateAt(minute))) };
    }
    return known.offset;
  };
  if (Number.isNaN(offsetAt(range.from))) throw new RangeError(`Unknown time zone: ${timeZone}`);

  const edgeAfter = (minute: number) => {
    const offset = offsetAt(minute);
    const onClock = bucketStart(minute + offset - ORIGIN, width) + width + ORIGIN;
    const edge = onClock - offset;
    // An hour that the clocks repeat gets buckets of its own. Wider ones stretch or shrink.
    if (width <= HOUR) return edge;
    const laterOffset = offsetAt(edge);
    const moved = onClock - laterOffset;
    // Where the clocks skip the edge itself, the bucket ends as they jump.
    return moved > minute && offsetAt(moved) === laterOffset ? moved : edge;
  };

  const buckets: MinuteRange[] = [];
  for (let from = range.from; from < range.to; ) {
    const to = Math.min(edgeAfter(from), range.to);
    buckets.push({ from, to });
    from = to;
  }
  return buckets;
}
