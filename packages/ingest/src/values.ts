/** Attribute values made fit for facts. A value of the wrong type or range counts as absent. */
import { INPUT_LIMITS } from "./limits.ts";
import type { AttributeMap } from "./protobuf/attribute-map.ts";
import type { AttributeValue } from "./spans.ts";

export const MAX_ERROR_LENGTH = INPUT_LIMITS.errorChars;
/** Beyond any model's context, and far from overflowing a sum. */
export const MAX_COUNT = 100_000_000;

const SUSPECT = /[\0\uD800-\uDFFF]/;
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

type Value = AttributeValue | undefined;

/** Cuts text to length. PostgreSQL can hold neither NUL nor half of a surrogate pair. */
export function clip(text: string, maxLength: number = INPUT_LIMITS.labelChars): string {
  const cut = text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text;
  // The test is much quicker than the replacement, and almost always false.
  return SUSPECT.test(cut) ? cut.replace(UNSTORABLE, "\uFFFD") : cut;
}

export function asLabel(value: Value): string | undefined {
  if (typeof value === "number") return String(value);
  return typeof value === "string" && value !== "" ? clip(value) : undefined;
}

/** Some senders write every attribute as a string. */
export function asNumber(value: Value, max: number): number | undefined {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && number >= 0 && number <= max ? number : undefined;
}

export function asCount(value: Value): number | undefined {
  const number = asNumber(value, MAX_COUNT);
  return number === undefined ? undefined : Math.round(number);
}

export function asBoolean(value: Value): boolean | undefined {
  if (value === true || value === "true") return true;
  return value === false || value === "false" ? false : undefined;
}

export function asWord<Word extends string>(
  value: Value,
  words: readonly Word[],
): Word | undefined {
  return words.find((word) => word === value);
}

/** The first of `keys` whose value `read` accepts. */
export function firstOf<Result>(
  attributes: AttributeMap,
  keys: readonly string[],
  read: (value: AttributeValue) => Result | undefined,
): Result | undefined {
  for (const key of keys) {
    const value = attributes.get(key);
    const result = value === undefined ? undefined : read(value);
    if (result !== undefined) return result;
  }
  return undefined;
}
