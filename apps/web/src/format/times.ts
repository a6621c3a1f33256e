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
const FIELDS_IN_TEXT = /(\w+)\W+(\d+)\D+(\d+)\D+(\d+:\d+):(\d+)/;

type Instant = string | number | Date;
export type TimeFormat = ReturnType<typeof createTimeFormat>;

/** One costs as much to make as forty times do to write. Zones ignore case, so there are few keys. */
const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(timeZone: string): Intl.DateTimeFormat {
  const key = timeZone.toLowerCase();
  const format = formats.get(key) ?? new Intl.DateTimeFormat("en-US", { timeZone, ...FIELDS });
  formats.set(key, format);
  return format;
}

/** From the text, since `formatToParts` is several times slower. */
function readFields(text: string) {
  const [, month, day, year, minute, second] = FIELDS_IN_TEXT.exec(text) ?? [];
  return { month, year, day: `${month} ${day}`, minute: `${minute}`, second };
}

/**
 * Writes times in one zone; throws a RangeError for an unknown one. Use it on the server only:
 * browsers punctuate dates differently, which would break hydration.
 */
export function createTimeFormat(timeZone: string) {
  const format = formatIn(timeZone);
  // An axis asks for each of its edges many times, and Intl is slow.
  const known = new Map<Instant, ReturnType<typeof readFields>>();
  function fieldsOf(at: Instant) {
    const key = at instanceof Date ? at.getTime() : at;
    const fields = known.get(key) ?? readFields(format.format(new Date(key)));
    known.set(key, fields);
    return fields;
  }
  const year = (at: Instant) => fieldsOf(at).year;
  const month = (at: Instant) => `${fieldsOf(at).month} ${year(at)}`;
  const day = (at: Instant) => fieldsOf(at).day;
  const minute = (at: Instant) => fieldsOf(at).minute;
  const second = (at: Instant) => `${minute(at)}:${fieldsOf(at).second}`;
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
