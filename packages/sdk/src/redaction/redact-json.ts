import { isSecretKey, REDACTED } from "./secret-keys.ts";

const AFTER_KEY = /\s*:\s*/y;
/** Headers, tags and environments are often lists of `{ "name": …, "value": … }`. */
const AFTER_NAME = /\s*,\s*"value"\s*:\s*/iy;
const NAME_KEY = /^(?:name|key)$/i;
const NUMBER = /[-+.\deE]*/y;

export function isJsonText(text: string): boolean {
  if (!/^\s*["[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Redacts valid JSON in place. Parsing and writing it again would be shorter, but would round
 * long numbers and lose the sender's layout.
 */
export function redactJson(json: string, redactString: (text: string) => string): string {
  let redacted = "";
  let copied = 0;
  const replace = (start: number, end: number, text: string) => {
    redacted += json.slice(copied, start) + JSON.stringify(text);
    copied = end;
  };

  let previous = "";
  for (let start = json.indexOf('"'); start !== -1; ) {
    let end = endOfString(json, start);
    const text: string = JSON.parse(json.slice(start, end));
    const clean = redactString(text);
    if (clean !== text) replace(start, end, clean);

    const valueStart =
      endOfMatch(AFTER_KEY, json, end) ??
      (NAME_KEY.test(previous) ? endOfMatch(AFTER_NAME, json, end) : undefined);
    previous = text;
    if (valueStart !== undefined && isSecretKey(text)) {
      end = endOfValue(json, valueStart);
      if (end > valueStart) replace(valueStart, end, REDACTED);
    }
    start = json.indexOf('"', end);
  }
  return redacted + json.slice(copied);
}

function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** `true`, `false` and `null` give nothing away, so they count as having no length. */
function endOfValue(json: string, start: number): number {
  const first = json[start];
  if (first === '"') return endOfString(json, start);
  if (first === "{" || first === "[") return endOfContainer(json, start);
  return endOfMatch(NUMBER, json, start) ?? start;
}

function endOfMatch(sticky: RegExp, json: string, start: number): number | undefined {
  sticky.lastIndex = start;
  return sticky.test(json) ? sticky.lastIndex : undefined;
}

/** Of an object or array that is never closed, the end of the text. */
export function endOfContainer(json: string, start: number): number {
  let depth = 0;
  let at = start;
  do {
    const char = json[at];
    if (char === "{" || char === "[") depth++;
    else if (char === "}" || char === "]") depth--;
    at = char === '"' ? endOfString(json, at) : at + 1;
  } while (depth > 0 && at < json.length);
  return at;
}
