import { isRecord, toJsonText } from "../json.ts";
import type { ErrorFields } from "./failure.ts";

// "You exceeded your current quota" is not here: Google says it of a limit per minute too.
const EXHAUSTED = [
  /insufficient_quota|billing_hard_limit|billing_not_active|credit_balance_exhausted/,
  /(?:spend|usage)_limit_(?:reached|exceeded)/,
  /quotaId\W{1,12}\w{0,80}PerDay/,
  /exceeded (?:the|your) (?:daily|monthly) quota|(?:daily|monthly) quota (?:exceeded|exhausted)/i,
];

/** Whether a rate-limit error says that waiting will not help, wherever its client put the body. */
export function isOutOfQuota(error: ErrorFields): boolean {
  const { code, type, message, responseBody, body, data, response } = error;
  const axiosBody = isRecord(response) ? response.data : undefined;
  return [code, type, message, error.error, responseBody, body, data, axiosBody]
    .map(textOf)
    .some((text) => EXHAUSTED.some((pattern) => pattern.test(text)));
}

/** Text or parsed JSON. A stream cannot be read without waiting. */
function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  const isJson = Array.isArray(value) || (isRecord(value) && value.constructor === Object);
  return isJson ? toJsonText(value) : "";
}
