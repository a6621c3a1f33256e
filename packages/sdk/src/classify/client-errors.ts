import type { Diagnosis, ErrorFields } from "./failure.ts";
import { isOutOfQuota } from "./quota.ts";

const NEVER_SENT: Diagnosis = { mode: "transient", notApplied: true };
const NEVER_CONNECTED: Diagnosis = { mode: "timeout", notApplied: true };
const TRANSIENT: Diagnosis = { mode: "transient" };
const TIMEOUT: Diagnosis = { mode: "timeout" };
const RATE_LIMITED: Diagnosis = { mode: "rate_limited" };

/** By an error's `code`, `type`, `name` or class. */
const BY_LABEL = tableOf({
  // Node
  ECONNREFUSED: NEVER_SENT,
  ENOTFOUND: NEVER_SENT,
  EAI_AGAIN: NEVER_SENT,
  EAI_FAIL: NEVER_SENT,
  ECONNRESET: TRANSIENT,
  EPIPE: TRANSIENT,
  EHOSTUNREACH: TRANSIENT,
  EHOSTDOWN: TRANSIENT,
  ENETUNREACH: TRANSIENT,
  ENETDOWN: TRANSIENT,
  EADDRNOTAVAIL: TRANSIENT,
  ERR_STREAM_PREMATURE_CLOSE: TRANSIENT,
  ETIMEDOUT: TIMEOUT,
  TimeoutError: TIMEOUT,
  // The caller's abort is never classified, so these came from the strategy's own deadline.
  AbortError: TIMEOUT,
  ERR_CANCELED: TIMEOUT,
  APIUserAbortError: TIMEOUT,
  ModelAbortError: TIMEOUT,
  // fetch and undici
  UND_ERR_SOCKET: TRANSIENT,
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: TRANSIENT,
  UND_ERR_CONNECT_TIMEOUT: NEVER_CONNECTED,
  UND_ERR_HEADERS_TIMEOUT: TIMEOUT,
  UND_ERR_BODY_TIMEOUT: TIMEOUT,
  // axios
  ECONNABORTED: TIMEOUT,
  // OpenAI and Anthropic. An error inside a stream has a code or a type, and no status.
  APIConnectionTimeoutError: TIMEOUT,
  timeout_error: TIMEOUT,
  overloaded_error: TRANSIENT,
  server_overloaded: TRANSIENT,
  api_error: TRANSIENT,
  server_error: TRANSIENT,
  rate_limit_error: RATE_LIMITED,
  rate_limit_exceeded: RATE_LIMITED,
  // OpenAI's agents and LangGraph
  ToolTimeoutError: TIMEOUT,
  NodeTimeoutError: TIMEOUT,
  // MCP
  REQUEST_TIMEOUT: TIMEOUT,
  CONNECTION_CLOSED: TRANSIENT,
  UnauthorizedError: { mode: "permanent", status: 401 },
  // node-redis
  ConnectionTimeoutError: NEVER_CONNECTED,
  SocketTimeoutError: TIMEOUT,
  SocketClosedUnexpectedlyError: TRANSIENT,
  ClientOfflineError: NEVER_SENT,
  // ioredis
  MaxRetriesPerRequestError: TRANSIENT,
});

const CLOSED: Diagnosis = { mode: "transient", type: "connection_closed" };
const NOT_CONNECTED: Diagnosis = { ...CLOSED, notApplied: true };
const CONNECT_TIMEOUT: Diagnosis = { ...NEVER_CONNECTED, type: "connect_timeout" };
const REPLY_TIMEOUT: Diagnosis = { mode: "timeout", type: "reply_timeout" };

/** Errors that have nothing but their exact words to tell them apart. */
const BY_MESSAGE = tableOf({
  // axios
  "stream has been aborted": CLOSED,
  // pg
  "Connection terminated unexpectedly": CLOSED,
  "Client has encountered a connection error and is not queryable": CLOSED,
  "timeout expired": CONNECT_TIMEOUT,
  "timeout exceeded when trying to connect": CONNECT_TIMEOUT,
  "Connection terminated due to connection timeout": CONNECT_TIMEOUT,
  "Query read timeout": REPLY_TIMEOUT,
  // ioredis
  "Connection is closed.": CLOSED,
  "Command aborted due to connection close": CLOSED,
  "Stream isn't writeable and enableOfflineQueue options is false": NOT_CONNECTED,
  "Command timed out": REPLY_TIMEOUT,
});

/** Reads the errors of sockets and client libraries, which have no HTTP status. */
export function diagnoseClientError(error: ErrorFields): Diagnosis | undefined {
  const found =
    BY_MESSAGE.get(error.message) ??
    byLabel(error.code) ??
    byLabel(error.type) ??
    byLabel(error.name) ??
    byLabel(error.constructor?.name);
  if (!found) return undefined;
  if (found.mode === "rate_limited" && isOutOfQuota(error)) return { ...found, mode: "permanent" };
  return error.syscall === "connect" ? { ...found, notApplied: true } : found;
}

function byLabel(label: unknown): Diagnosis | undefined {
  if (typeof label !== "string") return undefined;
  const diagnosis = BY_LABEL.get(label);
  return diagnosis && { ...diagnosis, type: label };
}

function tableOf(rows: Record<string, Diagnosis>): ReadonlyMap<unknown, Diagnosis> {
  return new Map(Object.entries(rows));
}
