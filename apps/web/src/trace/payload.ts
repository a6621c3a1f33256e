import { redactText } from "@belay/sdk/redaction";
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
  const indented = layOutJson(clipped.text);
  return indented.length > 2 * MAX_PAYLOAD_LENGTH ? clipped : { text: indented, omitted: 0 };
}

/** An indented object or array of a few lines, none of which opens another. */
const INNERMOST = /([[{])\n((?: *[^\s\]}].*(?<![[{])\n){1,12}) *([\]}])/g;
const MAX_JOINED_LENGTH = 64;

/** Indented, with each short innermost value on one line, so that more of it is in view. */
export function layOutJson(text: string): string {
  const indented = indentJson(text);
  if (indented === text) return text;
  return indented.replace(INNERMOST, (whole, open: string, lines: string, close: string) => {
    const joined = lines.replace(/\n */g, " ").trim();
    const pad = open === "{" ? " " : "";
    return joined.length > MAX_JOINED_LENGTH ? whole : open + pad + joined + pad + close;
  });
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

/** Enough past a cut to see the whole of a secret that straddles it. */
const SECRET_MARGIN = 4000;

/** Text read out of JSON. Undoing its escapes can uncover a secret that they hid from ingest. */
export function clipSaying(saying: string, maxLength = MAX_PAYLOAD_LENGTH): Clipped {
  const start = saying.slice(0, maxLength + SECRET_MARGIN);
  const { text, omitted } = clip(redactText(start), maxLength);
  return { text, omitted: omitted + saying.length - start.length };
}

const MAX_LINE_LENGTH = 300;

export function oneLine(saying: string | undefined): string {
  const { text, omitted } = clipSaying(saying ?? "", MAX_LINE_LENGTH);
  return text.replace(/\s+/g, " ").trim() + (omitted > 0 ? "…" : "");
}
