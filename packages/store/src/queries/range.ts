import { type MinuteRange, MS_PER_MINUTE, minuteOf } from "../rollups/tiers.ts";
import type { EchoedRange, RangeQuery } from "../views.ts";

/** Midnights before and after any span: OTLP's times run from 1970 to 2554. */
const ALL_TIME: MinuteRange = { from: 0, to: minuteOf(Date.UTC(2555, 0, 1)) };

export const dateAt = (minute: number) => new Date(minute * MS_PER_MINUTE);
export const isoAt = (minute: number) => dateAt(minute).toISOString();

/** Widens the query's range to whole minutes. */
export function snap({ from, to }: Omit<RangeQuery, "project">): MinuteRange {
  return {
    from: from ? minuteOf(from.getTime()) : ALL_TIME.from,
    to: to ? Math.ceil(to.getTime() / MS_PER_MINUTE) : ALL_TIME.to,
  };
}

export function echo(query: Omit<RangeQuery, "project">): EchoedRange {
  const { from, to } = snap(query);
  return { from: query.from ? isoAt(from) : null, to: query.to ? isoAt(to) : null };
}

/** The part of a range that can hold spans, which is safe to send to the database. */
export function storable({ from, to }: MinuteRange): MinuteRange {
  const clamp = (minute: number) => Math.max(ALL_TIME.from, Math.min(minute, ALL_TIME.to));
  return { from: clamp(from), to: clamp(to) };
}
