const ANSWER = Symbol.for("belay.Answer");

/** Epoch milliseconds: one for the whole, or one for each element of the data. */
type Dates = number | readonly number[];

/** Data with what its strategy says of it. Made by `partial`, `stale`, `weak` and `empty`. */
export interface Answer<Data> {
  readonly [ANSWER]: true;
  readonly data: Data;
  readonly isEmpty?: boolean;
  readonly completeness?: number;
  readonly continuation?: string;
  readonly asOfMs?: Dates;
  readonly weakGrounding?: WeakGrounding;
}

export interface WeakGrounding {
  /** The person or team that can answer properly. */
  owner?: string;
}

/** A date, epoch milliseconds or ISO 8601 text. */
export type Instant = Date | number | string;

/** What is assumed of partial data that does not say how partial. */
const UNSTATED_COMPLETENESS = 0.5;

/**
 * Some of what was asked for. A tool with `items` works out the completeness itself. A continuation
 * that is null or empty is none, since that is how APIs mark their last page.
 */
export function partial<Data>(
  data: Data | Answer<Data>,
  options: { completeness?: number | null; continuation?: string | null } = {},
): Answer<Data> {
  const answer = toAnswer(data);
  const completeness = options.completeness ?? answer.completeness ?? UNSTATED_COMPLETENESS;
  if (!(completeness >= 0 && completeness <= 1)) {
    throw new RangeError(`partial(): completeness must be from 0 to 1, not ${completeness}.`);
  }
  return {
    ...answer,
    completeness: Math.min(completeness, answer.completeness ?? 1),
    continuation: options.continuation || answer.continuation,
  };
}

/** Data that was true at `asOf`. An array of instants dates each element of an array of data. */
export function stale<Data>(
  data: Data | Answer<Data>,
  { asOf }: { asOf: Instant | Instant[] },
): Answer<Data> {
  const answer = toAnswer(data);
  if (Array.isArray(asOf) && !(Array.isArray(answer.data) && answer.data.length === asOf.length)) {
    throw new RangeError(
      "stale(): an array for asOf needs one entry for each element of the data.",
    );
  }
  const stated = Array.isArray(asOf) ? asOf.map(toEpochMs) : toEpochMs(asOf);
  return { ...answer, asOfMs: earliest(stated, answer.asOfMs ?? Infinity) };
}

/** Dating data a second time never makes it younger. */
function earliest(a: Dates, b: Dates): Dates {
  if (typeof a === "number") return typeof b === "number" ? Math.min(a, b) : earliest(b, a);
  return a.map((ms, index) => Math.min(ms, typeof b === "number" ? b : (b[index] ?? ms)));
}

/** Data that only weakly supports an answer, such as search hits with low scores. */
export function weak<Data>(data: Data | Answer<Data>, grounding: WeakGrounding = {}): Answer<Data> {
  return { ...toAnswer(data), weakGrounding: grounding };
}

/** The source was checked and has nothing. */
export function empty(): Answer<never> {
  return { [ANSWER]: true, data: undefined as never, isEmpty: true };
}

export function toAnswer<Data>(value: Data | Answer<Data>): Answer<Data> {
  return isAnswer(value) ? value : { [ANSWER]: true, data: value };
}

/** When the oldest part of an answer was true; undefined when all of it is fresh. */
export function oldestMs({ asOfMs }: Answer<unknown>): number | undefined {
  if (typeof asOfMs !== "object") return asOfMs;
  return asOfMs.length > 0 ? asOfMs.reduce((a, b) => Math.min(a, b)) : undefined;
}

/** The earlier of two times, where undefined is now. */
export function older(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : Math.min(a, b);
}

function isAnswer<Data>(value: Data | Answer<Data>): value is Answer<Data> {
  return typeof value === "object" && value !== null && ANSWER in value;
}

function toEpochMs(instant: Instant): number {
  const epochMs = new Date(instant ?? Number.NaN).getTime();
  if (Number.isNaN(epochMs)) throw new RangeError(`stale(): asOf is not a date: ${instant}`);
  return epochMs;
}
