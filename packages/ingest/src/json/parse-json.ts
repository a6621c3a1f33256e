import { MalformedError } from "../errors.ts";

/**
 * A 64-bit field written as a number too long for a double. Inside a string the quote would
 * follow a backslash, so only real keys match.
 */
const LONG_INTEGER = /((?:[Nn]ano|intValue|int_value)"\s*:\s*)(-?[1-9]\d{15,19})(?=\s*[,}])/g;

/** `JSON.parse`, except that long timestamps and integers become strings and keep every digit. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(LONG_INTEGER, '$1"$2"'));
  } catch {
    throw new MalformedError(`invalid JSON: ${describeFault(text)}`);
  }
}

/** Parses again, as the added quotes moved the position that the parser reported. */
function describeFault(text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // V8 may quote the text around the fault, and that can hold a secret.
    return error.message
      .replace("Unexpected end of JSON input", "it is cut short")
      .replace(/, (\.\.\.)?".*$/s, "")
      .replace(/(?: in JSON)? at position (\d+).*/, (_, at) => placeOf(text, Number(at)));
  }
  return "it is too large to parse";
}

function placeOf(text: string, position: number): string {
  if (position >= text.trimEnd().length) return " at the end: it is cut short";
  const lines = text.slice(0, position).split("\n");
  const column = `column ${(lines.at(-1)?.length ?? 0) + 1}`;
  return lines.length > 1 ? ` at line ${lines.length}, ${column}` : ` at ${column}`;
}
