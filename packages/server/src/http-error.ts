import { MalformedError } from "@belay/ingest";
import { DatabaseUnavailableError, InvalidCursorError, StoreBusyError } from "@belay/store";

/** Each status's code in the JSON API, and its `google.rpc.Code` for OTLP. */
export const ERROR_CODES = {
  400: { api: "bad_request", rpc: 3 },
  403: { api: "forbidden", rpc: 7 },
  404: { api: "not_found", rpc: 5 },
  405: { api: "method_not_allowed", rpc: 12 },
  413: { api: "too_large", rpc: 8 },
  415: { api: "unsupported_media_type", rpc: 3 },
  500: { api: "internal", rpc: 13 },
  503: { api: "unavailable", rpc: 14 },
} as const;

/** A failure whose message is fit for the client. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly status: keyof typeof ERROR_CODES;

  constructor(status: keyof typeof ERROR_CODES, message: string) {
    super(message);
    this.status = status;
  }
}

/** Nothing for an error that no one foresaw. */
export function asHttpError(error: Error): HttpError | undefined {
  if (error instanceof HttpError) return error;
  if (error instanceof MalformedError) return new HttpError(400, error.message);
  if (error instanceof InvalidCursorError) {
    return new HttpError(400, '"cursor" must be the nextCursor of an earlier page');
  }
  if (error instanceof DatabaseUnavailableError || error instanceof StoreBusyError) {
    return new HttpError(503, error.message);
  }
  return undefined;
}
