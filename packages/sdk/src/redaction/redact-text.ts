import { isJsonText, redactJson } from "./redact-json.ts";
import { PAIR_HINT, redactPairs } from "./redact-pairs.ts";
import { mayHoldShape, redactShapes } from "./secret-shapes.ts";

/**
 * False means that `redactText` would change nothing. It also holds for UTF-8 or protobuf bytes
 * read as Latin-1, so a server can clear a whole span without decoding it.
 */
export function mayHoldSecret(text: string): boolean {
  return PAIR_HINT.test(text) || mayHoldShape(text);
}

/** Removes secrets by name, by shape and from URLs. JSON stays valid JSON, at any depth. */
export function redactText(text: string): string {
  if (!mayHoldSecret(text)) return text;
  return isJsonText(text) ? redactJson(text, redactText) : redactPairs(redactShapes(text));
}
