/** Search parameters and forms to queries, for the API and the pages alike. Nothing here needs Node. */
import { DEFAULT_PROJECT } from "@belay/sdk/conventions";
import { RESOLUTIONS } from "@belay/sdk/protocol";
import { HANDOFF_STATES } from "@belay/store/views";
import { z } from "zod";

const MAX_PAGE_SIZE = 1000;
const MAX_NAME_CHARS = 100;
const MAX_NOTE_CHARS = 4000;

export const projectName = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,63}$/,
    "must be 1 to 64 letters, digits, dots, dashes or underscores, starting with a letter or digit",
  );

export const traceIdParam = z
  .string()
  .regex(/^[0-9a-fA-F]{32}$/, "must be 32 hexadecimal digits")
  .toLowerCase();

/** A form sends a field that was left blank as an empty string. */
export function optional<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => (value === "" ? undefined : value), schema.optional());
}

export function oneOf<const Words extends readonly string[]>(words: Words) {
  return z.enum(words, `must be one of ${words.join(", ")}`);
}

export const text = z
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

export const optionalProject = optional(projectName);

export const projectParams = z.object({
  project: optionalProject.transform((name) => name ?? DEFAULT_PROJECT),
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

const ofTools = series.extend({ tool: optional(text), toolVersion: optional(text) });
export const toolsParams = ofTools.check(forwards);
export const toolParams = ofTools.omit({ tool: true }).check(forwards);

const zoned = { timeZone: optional(timeZone) };
export const agentParams = series.omit({ agent: true }).extend(zoned).check(forwards);

/** An agent, a tool or a session in a path. */
export const nameParam = text
  .describe('A URL cannot hold "." or "..", so those take a "~" in front, as do "~." and the like.')
  .transform((name) => name.replace(/^~(?=~*\.\.?$)/, ""));

const timeline = ofTools.extend(zoned);
export const openTimelineParams = timeline.check(forwards);
export const timelineParams = timeline.extend({ from: instant, to: instant }).check(forwards);

export const pageParams = projectParams.extend({ limit: optional(limit), cursor: optional(text) });

export const handoffsParams = pageParams.extend({
  state: optional(oneOf([...HANDOFF_STATES, "unresolved"])),
  queue: optional(text),
  tool: optional(text),
  traceId: optional(traceIdParam),
  order: optional(oneOf(["newest", "oldest"])),
});

const VERSION = "must be a whole number from 1";
export const versionParams = z.object({
  version: optional(z.coerce.number(VERSION).int(VERSION).min(1, VERSION)),
});

export const handoffIdParam = z.guid("must be a UUID").toLowerCase();

export const typed = (maxChars: number) =>
  z.string("must be text").trim().max(maxChars, `must be at most ${maxChars} characters`);
const name = typed(MAX_NAME_CHARS);
const note = typed(MAX_NOTE_CHARS);
const NOT_BLANK = "must not be blank";

export const personName = name.min(1, NOT_BLANK);
/** With login on, the server signs a change itself. */
export const actorInput = z.object({ actor: personName.optional() });
export const noteInput = actorInput.extend({ note: note.min(1, NOT_BLANK) });
export const resolutionInput = actorInput.extend({
  resolution: oneOf(RESOLUTIONS),
  note: optional(note),
});

/** Where to go after login: a path on this site. Anything else, such as "//host", becomes "/". */
export const nextParam = z
  .string()
  .max(2000)
  .regex(/^\/(?!\/)[!-[\]-~]*$/)
  .catch("/");

export const settingsInput = z.strictObject({ timeZone: timeZone.optional() });

export const feedbackInput = z.object({
  id: optional(name.min(1, NOT_BLANK)),
  success: z.boolean("must be true or false"),
  comment: optional(note),
  actor: optional(name),
  at: optional(instant.refine((at) => at.getTime() >= 0, "must not be before 1970")),
});
