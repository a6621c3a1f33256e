import { redactText } from "@belay/sdk/redaction";
import { unwrapJson } from "../content/embedded-json.ts";
import { marksError, pick, resultText } from "../content/message-parts.ts";
import { isRecord } from "../is-record.ts";

const MAX_DEPTH = 4;
/** What OpenAI's Agents SDK returns in place of a tool's exception. */
const AGENTS_SDK_ERROR = /^"?An error occurred while running the tool\. Please try again\./;
/** Spares most results the parser. */
const ERROR_HINT = /error/i;
/** OpenLLMetry's, LangChain's and ADK's wrappers around a result. */
const WRAPPERS = ["output", "kwargs", "data", "response"];

type Test = (result: Record<string, unknown>) => boolean;

/** ADK's own rule for its tools' results. */
export const isAdkError: Test = (result) =>
  marksError(result) || Boolean(result.error) || result.status === "error";

/** The message of a failure that is recorded only in a tool's result, or nothing if there is none. */
export function errorInResult(result: unknown, isError: Test = marksError): string | undefined {
  if (typeof result === "string" && !ERROR_HINT.test(result)) return undefined;
  const message = findError(result, isError, 0);
  // Undoing JSON's escapes can uncover a secret that they hid.
  return message && redactText(message);
}

function findError(result: unknown, isError: Test, depth: number): string | undefined {
  const value = unwrapJson(result);
  if (typeof value === "string") return AGENTS_SDK_ERROR.test(value) ? value : undefined;
  if (!isRecord(value) || depth > MAX_DEPTH) return undefined;
  if (isError(value)) return resultText(pick(value, "error_message", "error") ?? value);
  for (const key of WRAPPERS) {
    const message = findError(value[key], marksError, depth + 1);
    if (message !== undefined) return message;
  }
  return undefined;
}
