import type { SpanView } from "@belay/store/views";

export type Value = SpanView["attributes"][string];

/** Text cut to a length that a page lays out at once. */
export interface Clipped {
  text: string;
  /** How many characters were left out. */
  omitted: number;
}

export function clip(value: Value, maxLength: number): Clipped {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return { text: text.slice(0, maxLength), omitted: Math.max(text.length - maxLength, 0) };
}

const MAX_PAYLOAD_LENGTH = 20_000;

/** Arguments, results and messages: indented where they are JSON. */
export function clipPayload(value: Value): Clipped {
  const clipped = clip(value, MAX_PAYLOAD_LENGTH);
  if (clipped.omitted > 0) return clipped;
  // Indentation makes it longer; past twice the limit it is deep nesting, and no help.
  const indented = indentJson(clipped.text);
  return indented.length > 2 * MAX_PAYLOAD_LENGTH ? clipped : { text: indented, omitted: 0 };
}

export function indentJson(text: string): string {
  try {
    let exact = true;
    const parsed: unknown = JSON.parse(text, (_key, value: unknown) => {
      // Parsing rounds a long id, and the page must show the one that was sent.
      if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) exact = false;
      return value;
    });
    return exact && typeof parsed === "object" ? JSON.stringify(parsed, null, 2) : text;
  } catch {
    return text;
  }
}
