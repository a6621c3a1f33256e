import { MalformedError, TooLargeError } from "@belay/ingest";
import {
  ConflictError,
  DatabaseUnavailableError,
  InvalidCursorError,
  InvalidSettingsError,
  StoreBusyError,
} from "@belay/store";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";

/** Each status's code in the JSON API, and its `google.rpc.Code` for OTLP. */
export const ERROR_CODES = {
  400: { api: "bad_request", rpc: 3 },
  401: { api: "unauthenticated", rpc: 16 },
  403: { api: "forbidden", rpc: 7 },
  404: { api: "not_found", rpc: 5 },
  405: { api: "method_not_allowed", rpc: 12 },
  409: { api: "conflict", rpc: 10 },
  413: { api: "too_large", rpc: 8 },
  415: { api: "unsupported_media_type", rpc: 3 },
  429: { api: "too_many_requests", rpc: 8 },
  500: { api: "internal", rpc: 13 },
  503: { api: "unavailable", rpc: 14 },
} as const;

/** Exporters give up on a batch if the wait outlasts their deadline, which is 10 s by default. */
const RETRY_AFTER_SECONDS = 1;

/** A failure whose message is fit for the client. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly status: keyof typeof ERROR_CODES;
  /** Sent with 429 and 503. */
  readonly retryAfterSeconds: number;

  constructor(
    status: keyof typeof ERROR_CODES,
    message: string,
    { retryAfterSeconds = RETRY_AFTER_SECONDS } = {},
  ) {
    super(message);
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** Nothing for an error that no one foresaw. */
export function asHttpError(error: Error): HttpError | undefined {
  if (error instanceof HttpError) return error;
  if (error instanceof TooLargeError) return new HttpError(413, error.message);
  if (error instanceof MalformedError) return new HttpError(400, error.message);
  if (error instanceof InvalidSettingsError) return new HttpError(400, error.message);
  if (error instanceof ConflictError) return new HttpError(409, error.message);
  // The two refusals of Hono's own validator.
  if (error instanceof HTTPException && error.status === 400) {
    return new HttpError(400, "The body is not valid JSON.");
  }
  if (error instanceof HTTPException && error.status === 415) {
    return new HttpError(415, "Content-Type must be application/json.");
  }
  if (error instanceof InvalidCursorError) {
    return new HttpError(400, '"cursor" must be the nextCursor of an earlier page');
  }
  if (error instanceof DatabaseUnavailableError || error instanceof StoreBusyError) {
    return new HttpError(503, error.message);
  }
  return undefined;
}

export function notFound(): never {
  throw new HttpError(404, "There is nothing at this path.");
}

export function wrongMethod(c: Context, allowed: string): never {
  c.header("allow", allowed);
  throw new HttpError(405, `This path takes ${allowed}, not ${c.req.method}.`);
}
