import type { FailureMode } from "../conventions.ts";
import { isRecord } from "../json.ts";
import type { Diagnosis } from "./failure.ts";
import { readRetryAfterMs } from "./headers.ts";

const MODE_BY_STATUS = new Map<number, FailureMode>([
  [206, "partial"],
  [408, "timeout"],
  [429, "rate_limited"],
  [500, "transient"],
  [502, "transient"],
  [503, "transient"],
  [504, "transient"],
  [529, "transient"],
]);

const EXHAUSTED_QUOTA = /insufficient_quota|billing_hard_limit|exceeded your current quota/i;

/** Reads a `Response`, or an error that carries one or its status. */
export function diagnoseHttp(error: Record<string, unknown>, nowMs: number): Diagnosis | undefined {
  const response = isRecord(error.response) ? error.response : undefined;
  const status = failingStatus(error) ?? (response && failingStatus(response));
  if (status === undefined) return undefined;

  const outOfQuota = status === 429 && mentionsExhaustedQuota(error, response);
  const headers = error.responseHeaders ?? response?.headers ?? error.headers;
  return {
    mode: outOfQuota ? "permanent" : (MODE_BY_STATUS.get(status) ?? "permanent"),
    type: String(status),
    status,
    retryAfterMs: readRetryAfterMs(headers, nowMs),
    notApplied: status >= 400 && status < 500 && status !== 408 && status !== 409,
  };
}

function failingStatus(source: Record<string, unknown>): number | undefined {
  const status = typeof source.status === "number" ? source.status : source.statusCode;
  if (typeof status !== "number") return undefined;
  return status === 206 || (status >= 300 && status < 600) ? status : undefined;
}

function mentionsExhaustedQuota(
  error: Record<string, unknown>,
  response: Record<string, unknown> | undefined,
): boolean {
  const body = response?.data;
  const detail = isRecord(body) && isRecord(body.error) ? body.error.code : body;
  return [error.code, error.type, error.message, error.responseBody, detail].some(
    (text) => typeof text === "string" && EXHAUSTED_QUOTA.test(text),
  );
}
