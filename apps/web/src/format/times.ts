const MINUTE_MS = 60_000;
export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

const FIELDS = {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  hourCycle: "h23",
} as const;

type Fields = Partial<Record<Intl.DateTimeFormatPartTypes, string>>;
type Instant = string | number | Date;
export type TimeFormat = ReturnType<typeof createTimeFormat>;

/**
 * Writes times in one zone; throws a RangeError for an unknown one. Use it on the server only:
 * browsers punctuate dates differently, which would break hydration.
 */
export function createTimeFormat(timeZone: string) {
  const format = new Intl.DateTimeFormat("en-US", { timeZone, ...FIELDS });
  // An axis asks for each of its edges many times, and Intl is slow.
  const known = new Map<number, Fields>();
  function fieldsOf(at: Instant): Fields {
    const ms = new Date(at).getTime();
    const fields =
      known.get(ms) ??
      Object.fromEntries(format.formatToParts(ms).map(({ type, value }) => [type, value]));
    known.set(ms, fields);
    return fields;
  }
  const style = (write: (fields: Fields) => string) => (at: Instant) => write(fieldsOf(at));
  const year = style(({ year }) => `${year}`);
  const month = style(({ month, year }) => `${month} ${year}`);
  const day = style(({ month, day }) => `${month} ${day}`);
  const minute = style(({ hour, minute }) => `${hour}:${minute}`);
  const second = style(({ hour, minute, second }) => `${hour}:${minute}:${second}`);
  const thisYear = year(Date.now());
  const date = (at: Instant) => (year(at) === thisYear ? day(at) : `${day(at)}, ${year(at)}`);

  return {
    timeZone,
    moment: (at: Instant) => `${date(at)}, ${second(at)}`,
    /** The end is excluded, so whole days are named by the first and the last of them. */
    period(from: Instant, to: Instant): string {
      const [first, last] = [date(from), date(new Date(to).getTime() - 1)];
      if (minute(from) === "00:00" && minute(to) === "00:00") {
        return first === last ? first : `${first} – ${last}`;
      }
      const end = first === last ? minute(to) : `${date(to)}, ${minute(to)}`;
      return `${first}, ${minute(from)} – ${end}`;
    },
    /** As much of a time as tells it from its neighbours on an axis `spanMs` long. */
    tick(at: Instant, spanMs: number): string {
      if (spanMs > 365 * DAY_MS) return month(at);
      const clock = spanMs > 4 * HOUR_MS ? `${minute(at).slice(0, 2)}:00` : minute(at);
      return spanMs > 2 * DAY_MS || clock === "00:00" ? day(at) : clock;
    },
  };
}

/** A wait, in whole units and never rounded up. */
export function formatAge(ms: number): string {
  if (ms >= 2 * DAY_MS) return `${Math.floor(ms / DAY_MS)} d`;
  if (ms >= HOUR_MS) return `${Math.floor(ms / HOUR_MS)} h`;
  return ms >= MINUTE_MS ? `${Math.floor(ms / MINUTE_MS)} min` : "<1 min";
}

export const formatAgo = (ms: number) => (ms < MINUTE_MS ? "just now" : `${formatAge(ms)} ago`);
