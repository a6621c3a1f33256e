/** Search parameters to queries, for the API and the pages alike. Nothing here needs Node. */
import { DEFAULT_PROJECT, OUTCOMES } from "@belay/sdk/conventions";
import { z } from "zod";

const MAX_PAGE_SIZE = 1000;

export const projectName = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,63}$/,
    "must be 1 to 64 letters, digits, dots, dashes or underscores, starting with a letter or digit",
  );

export const traceIdParam = z
  .string()
  .regex(/^[0-9a-f]{32}$/i, "must be 32 hexadecimal digits")
  .toLowerCase();

/** A form sends a field that was left blank as an empty string. */
function optional<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => (value === "" ? undefined : value), schema.optional());
}

const text = z
  .string()
  .max(500, "must be at most 500 characters")
  .refine((value) => !value.includes("\0"), "must not contain a NUL character");

const INSTANT = "must be an ISO 8601 date, or a time with its zone, such as 2027-01-31T09:00:00Z";
const instant = z
  .string(INSTANT)
  // An offset's "+" arrives as a space when the URL was typed by hand.
  .transform((value) => value.replace(/ (?=\d\d:\d\d$)/, "+"))
  .pipe(
    z.union(
      [
        z.iso.date(INSTANT),
        z.iso.datetime({ offset: true, error: INSTANT }),
        z.iso.datetime({ offset: true, precision: z.TimePrecision.Minute, error: INSTANT }),
      ],
      INSTANT,
    ),
  )
  .transform((value) => new Date(value));

const timeZone = z.string().refine((zone) => {
  try {
    new Intl.DateTimeFormat("en", { timeZone: zone });
    return true;
  } catch {
    return false;
  }
}, "must be an IANA time zone, such as Europe/Oslo");

const LIMIT = `must be a whole number from 1 to ${MAX_PAGE_SIZE}`;
const limit = z.coerce.number(LIMIT).int(LIMIT).min(1, LIMIT).max(MAX_PAGE_SIZE, LIMIT);

export const projectParams = z.object({
  project: optional(projectName).transform((name) => name ?? DEFAULT_PROJECT),
});

const series = projectParams.extend({
  from: optional(instant),
  to: optional(instant),
  agent: optional(text),
  environment: optional(text),
  release: optional(text),
});

const forwards = z.refine<{ from?: Date; to?: Date }>(
  ({ from, to }) => !(from && to && from > to),
  {
    path: ["from"],
    error: 'must not be later than "to"',
  },
);

export const seriesParams = series.check(forwards);

export const timelineParams = series
  .extend({ from: instant, to: instant, tool: optional(text), timeZone: optional(timeZone) })
  .check(forwards);

export const tracesParams = series
  .extend({
    q: optional(text),
    tool: optional(text),
    outcome: optional(z.enum(OUTCOMES, `must be one of ${OUTCOMES.join(", ")}`)),
    fallback: optional(z.stringbool("must be true or false")),
    limit: optional(limit),
    cursor: optional(text),
  })
  .check(forwards);
