import type { Problem } from "../tool/result.ts";

export type Parsed = { value: unknown; problem?: never } | { problem: Problem };

const FENCE = "```";
const MAX_ENCODINGS = 3;

/** Reads the argument text of a model. It undoes harmless wrapping, and never guesses at content. */
export function parseArgumentText(text: string): Parsed {
  let json = unfence(text);
  for (let encodings = 1; json !== ""; encodings++) {
    let value: unknown;
    try {
      value = JSON.parse(json);
    } catch (error) {
      return { problem: { field: "", message: explain(json, error) } };
    }
    const inner = typeof value === "string" ? unfence(value) : undefined;
    if (inner === undefined || !/^(?:["[{]|$)/.test(inner) || encodings === MAX_ENCODINGS) {
      return { value };
    }
    json = inner;
  }
  return { value: {} };
}

function unfence(text: string): string {
  const trimmed = text.trim();
  if (!trimmed.startsWith(FENCE)) return trimmed;
  const body = trimmed.slice(FENCE.length).replace(/^[a-z]*/i, "");
  return (body.endsWith(FENCE) ? body.slice(0, -FENCE.length) : body).trim();
}

function explain(json: string, error: unknown): string {
  if (isCutOff(json)) {
    return "The arguments were cut off before their end. Send them again in full, shorter if they were long.";
  }
  const detail = error instanceof Error ? ` (${error.message})` : "";
  return `The arguments are not valid JSON${detail}. Send one JSON object, with double quotes and nothing around it.`;
}

function isCutOff(json: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const char = json[at];
    if (inString && char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (!inString && (char === "{" || char === "[")) depth++;
    else if (!inString && (char === "}" || char === "]")) depth--;
  }
  return inString || depth > 0;
}
