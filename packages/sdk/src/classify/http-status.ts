import type { FailureMode } from "../conventions.ts";
import { isRecord } from "../json.ts";
import { runtime } from "../runtime.ts";
import type { Diagnosis, ErrorFields } from "./failure.ts";
import { readRetryAfterMs } from "./headers.ts";
import { isOutOfQuota } from "./quota.ts";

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

/** The 4xx that leave open whether the work was done: a timeout, a conflict and a cancellation. */
const INCONCLUSIVE = [408, 409, 499];

/** Reads a `Response`, or an error that carries one or its status. */
export function diagnoseHttp(error: ErrorFields): Diagnosis | undefined {
  const response = isRecord(error.response) ? error.response : undefined;
  const status = failingStatus(error) ?? (response && failingStatus(response));
  if (status === undefined) return undefined;

  const outOfQuota = status === 429 && isOutOfQuota(error);
  const headers = error.responseHeaders ?? response?.headers ?? error.headers;
  return {
    mode: outOfQuota ? "permanent" : (MODE_BY_STATUS.get(status) ?? "permanent"),
    type: String(status),
    status,
    retryAfterMs: isRecord(headers) ? readRetryAfterMs(headers, runtime.clock.now()) : undefined,
    notApplied: status >= 400 && status < 500 && !INCONCLUSIVE.includes(status),
  };
}

/** A 200 says nothing: the body broke off or could not be parsed, and the cause tells which. */
function failingStatus(source: ErrorFields): number | undefined {
  const status = typeof source.status === "number" ? source.status : source.statusCode;
  if (typeof status !== "number" || !Number.isInteger(status)) return undefined;
  return status === 206 || (status >= 300 && status < 600) ? status : undefined;
}
