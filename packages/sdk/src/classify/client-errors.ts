import type { Diagnosis } from "./failure.ts";

const NEVER_SENT: Diagnosis = { mode: "transient", notApplied: true };
const TRANSIENT: Diagnosis = { mode: "transient" };
const TIMEOUT: Diagnosis = { mode: "timeout" };

/** By an error's `code`, `type`, `name` or class. */
const BY_LABEL = new Map<unknown, Diagnosis>([
  ["ECONNREFUSED", NEVER_SENT],
  ["ENOTFOUND", NEVER_SENT],
  ["EAI_AGAIN", NEVER_SENT],
  ["ECONNRESET", TRANSIENT],
  ["EPIPE", TRANSIENT],
  ["EHOSTUNREACH", TRANSIENT],
  ["ENETUNREACH", TRANSIENT],
  ["UND_ERR_SOCKET", TRANSIENT],
  ["ETIMEDOUT", TIMEOUT],
  ["ECONNABORTED", TIMEOUT],
  ["UND_ERR_CONNECT_TIMEOUT", { mode: "timeout", notApplied: true }],
  ["UND_ERR_HEADERS_TIMEOUT", TIMEOUT],
  ["UND_ERR_BODY_TIMEOUT", TIMEOUT],
  ["TimeoutError", TIMEOUT],
  // The caller's abort is never classified, so this one came from the strategy's own deadline.
  ["AbortError", TIMEOUT],
]);

/** Reads the errors of sockets and client libraries, which have no HTTP status. */
export function diagnoseClientError(error: Record<string, unknown>): Diagnosis | undefined {
  for (const label of [error.code, error.type, error.name, error.constructor?.name]) {
    const diagnosis = BY_LABEL.get(label);
    if (diagnosis) return { ...diagnosis, type: String(label) };
  }
  return undefined;
}
