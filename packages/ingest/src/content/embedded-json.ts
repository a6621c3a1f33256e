import { exceedsValues } from "../json/count-values.ts";
import { INPUT_LIMITS } from "../limits.ts";

const JSON_START = /^\s*(\{\s*["}]|\[\s*[[{"\]]|")/;

export const looksLikeJson = (text: string) => JSON_START.test(text);

export function tryParse(text: string): unknown {
  if (exceedsValues(text, INPUT_LIMITS.embeddedJsonValues)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value inside JSON text, which some senders encode twice. Anything else is left as it is. */
export function unwrapJson(value: unknown): unknown {
  const parsed = typeof value === "string" && looksLikeJson(value) ? tryParse(value) : undefined;
  return parsed === undefined ? value : unwrapJson(parsed);
}
