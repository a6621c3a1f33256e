import type { Problem } from "../tool/result.ts";

export type Parsed = { value: unknown; problem?: never } | { problem: Problem };

const FENCE = "```";
const MAX_ENCODINGS = 3;
const CUT_OFF =
  "The arguments were cut off before their end. Send them again in full, shorter if they were long.";
/** Strings and fractions are matched only to step over them. */
const LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|\d*\.\d+|(\d{16,})(?![\d.eE])|\d+/g;

/** Reads the argument text of a model. It undoes harmless wrapping, and never guesses at content. */
export function parseArgumentText(text: string): Parsed {
  if (/^```[a-z]*$/i.test(text.trim())) return refusal(CUT_OFF);
  let json = unfence(text);
  for (let encodings = 1; json !== ""; encodings++) {
    let value: unknown;
    try {
      value = JSON.parse(json);
    } catch (error) {
      return refusal(isCutOff(json) ? CUT_OFF : explain(error));
    }
    const inner = typeof value === "string" ? unfence(value) : undefined;
    if (inner === undefined || !/^(?:["[{]|$)/.test(inner) || encodings === MAX_ENCODINGS) {
      const rounded = roundedInteger(json);
      if (!rounded) return { value };
      return refusal(`The number ${rounded} is too long to keep exact. Send it as a string.`);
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

function refusal(message: string): Parsed {
  return { problem: { field: "", message } };
}

/** `JSON.parse` would turn a long id into its neighbour. */
function roundedInteger(json: string): string | undefined {
  if (!/\d{16}/.test(json)) return undefined;
  for (const [, digits] of json.matchAll(LONG_INTEGER)) {
    if (digits && Number(digits).toLocaleString("en", { useGrouping: false }) !== digits) {
      return digits;
    }
  }
  return undefined;
}

function explain(error: unknown): string {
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
