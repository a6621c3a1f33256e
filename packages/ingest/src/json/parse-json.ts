import { MalformedError, TooLargeError } from "../errors.ts";
import { INPUT_LIMITS, inDigits } from "../limits.ts";
import { exceedsValues } from "./count-values.ts";

/**
 * Values that `JSON.parse` would round or refuse: 64-bit integers written as numbers, and the
 * bare NaN and Infinity that Python writes. Inside a string the quote would follow a backslash,
 * so only real keys match.
 */
const UNSAFE_VALUE =
  /((?:[Nn]ano|(?:int|double)(?:V|_v)alue)"\s*:\s*)(-?[1-9]\d{15,19}|NaN|-?Infinity)(?=\s*[,}])/g;

/** For an unexpected token V8 gives no position, but quotes this much text on either side. */
const QUOTED_CONTEXT = 10;

/** `JSON.parse`, except that OTLP numbers which it cannot hold become strings. */
export function parseJson(text: string): unknown {
  if (exceedsValues(text, INPUT_LIMITS.jsonValues)) {
    const most = inDigits(INPUT_LIMITS.jsonValues);
    throw new TooLargeError(`a request in JSON may hold ${most} values; send smaller batches`);
  }
  try {
    return JSON.parse(text.replace(UNSAFE_VALUE, '$1"$2"'));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new MalformedError(`invalid JSON: ${describeFault(text) ?? "it cannot be parsed"}`);
  }
}

/** Parses again without the added quotes, which moved the position that the parser reported. */
function describeFault(text: string): string | undefined {
  const sameLength = (_: string, key: string, value: string) => key + "0".padEnd(value.length);
  try {
    JSON.parse(text.replace(UNSAFE_VALUE, sameLength));
    return undefined;
  } catch (error) {
    return error instanceof SyntaxError ? reword(error.message, text) : undefined;
  }
}

/** Gives the fault's line and column in place of V8's quotation, which can hold a secret. */
function reword(message: string, text: string): string {
  return message
    .replace("Unexpected end of JSON input", "it is cut short")
    .replace(/, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s, (_, isInside, quoted) => {
      const at = isInside ? text.indexOf(quoted) : -1;
      return at < 0 ? "" : placeOf(text, at + QUOTED_CONTEXT);
    })
    .replace(/(?: in JSON)? at position (\d+).*/, (_, at) => placeOf(text, Number(at)));
}

function placeOf(text: string, position: number): string {
  if (position >= text.trimEnd().length) return " at the end: it is cut short";
  let [line, lineStart] = [1, 0];
  for (let at = 0; at < position; at++) {
    if (text[at] !== "\n") continue;
    line++;
    lineStart = at + 1;
  }
  const column = `column ${position - lineStart + 1}`;
  return line > 1 ? ` at line ${line}, ${column}` : ` at ${column}`;
}
