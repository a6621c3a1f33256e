import { log } from "@belay/log";
import { DatabaseUnavailableError } from "@belay/store";
import type { Context } from "hono";
import { routePath } from "hono/route";
import { asHttpError, ERROR_CODES, HttpError } from "./http-error.ts";
import { statusResponse } from "./otlp/responses.ts";

export function errorResponse(error: Error, c: Context): Response {
  const failure =
    asHttpError(error) ?? new HttpError(500, "Belay failed unexpectedly. Its log says where.");
  const { status, message, retryAfterSeconds } = failure;
  logFailure(error, failure, c);
  if (status === 429 || status === 503) c.header("retry-after", String(retryAfterSeconds));
  if (status === 401) c.header("www-authenticate", "Bearer");
  if (c.req.path.startsWith("/v1/")) return statusResponse(c, failure);
  return c.json({ error: { code: ERROR_CODES[status].api, message } }, status);
}

/** The route's pattern stands for the URL, and the status for a refusal, which may quote input. */
function logFailure(error: Error, { status, message }: HttpError, c: Context): void {
  const request = { method: c.req.method, route: routePath(c), status };
  if (status === 500) log.error("A request failed unexpectedly.", { ...request, error });
  else if (error instanceof DatabaseUnavailableError) {
    log.error("The database is unavailable.", { ...request, reason: message, error });
  } else if (status === 503) log.warn("Belay is overloaded.", { ...request, reason: message });
  else if (status === 404) log.debug("A request found nothing.", request);
  else log.info("A request was refused.", request);
}
