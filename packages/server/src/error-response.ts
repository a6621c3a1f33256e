import type { Context } from "hono";
import { asHttpError, ERROR_CODES, HttpError } from "./http-error.ts";
import { statusResponse } from "./otlp/responses.ts";

/** Exporters give up on a batch if the wait outlasts their deadline, which is 10 s by default. */
const RETRY_AFTER_SECONDS = "1";

export function errorResponse(error: Error, c: Context): Response {
  const failure = asHttpError(error) ?? reportBug(error, c);
  if (failure.status === 503) c.header("retry-after", RETRY_AFTER_SECONDS);
  if (c.req.path.startsWith("/v1/")) return statusResponse(c, failure);
  const { status, message } = failure;
  return c.json({ error: { code: ERROR_CODES[status].api, message } }, status);
}

/** Logs where the error arose but not its message, in which a database may quote the data. */
function reportBug(error: Error, c: Context): HttpError {
  const code = "code" in error ? ` (${String(error.code)})` : "";
  const frames = error.stack?.replace(error.message, "").match(/^ +at .*$/gm) ?? [];
  console.error([`${c.req.method} request failed: ${error.name}${code}`, ...frames].join("\n"));
  return new HttpError(500, "Belay failed unexpectedly. Its log says where.");
}
