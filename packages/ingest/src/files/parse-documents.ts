import { MalformedError } from "../errors.ts";
import { parseJson } from "../json/parse-json.ts";

/** In one JSON document, a first line that closes its bracket is also the last. */
const JSON_LINES = /^\s*[[{][^\r\n]*[\]}][ \t]*[\r\n]\s*[[{]/;

/** The one document of a JSON file, or each line of a JSON Lines file. */
export function parseDocuments(text: string): unknown[] {
  const first = /\S/u.exec(text)?.[0];
  if (first === undefined) throw new MalformedError("it is empty");
  if (first !== "{" && first !== "[") {
    throw new MalformedError(`it starts with ${JSON.stringify(first)}, where JSON has "{" or "["`);
  }
  if (!JSON_LINES.test(text)) return [parseJson(text)];

  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    try {
      return line.trim() === "" ? [] : [parseJson(line)];
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      throw new MalformedError(`line ${index + 1}: ${error.message}`);
    }
  });
}
