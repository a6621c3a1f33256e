import { exceedsValues } from "@belay/ingest";
import type { MiddlewareHandler } from "hono";
import { HttpError } from "../http-error.ts";
import { HTTP_LIMITS } from "../limits.ts";
import { BodyRoom } from "../otlp/body-room.ts";
import { readBody } from "../otlp/read-body.ts";
import type { ApiEnv } from "./declare.ts";

/** Reads a JSON body within limits, before the validator parses it. */
export function limitBody(
  maxBytes: number = HTTP_LIMITS.apiBytes,
  maxValues: number = HTTP_LIMITS.apiValues,
): MiddlewareHandler<ApiEnv> {
  // Each route has room of its own, so a flood of spans or of logins cannot refuse a write.
  const room = new BodyRoom(Math.max(HTTP_LIMITS.bodiesHeld * maxBytes, HTTP_LIMITS.apiRoomBytes));
  return (c, next) =>
    room.use(async (take) => {
      const { url, method, headers } = c.req.raw;
      const body = await readBody(c.env.incoming, maxBytes, take);
      if (exceedsValues(body.toString("latin1"), maxValues)) {
        throw new HttpError(413, `The body may hold ${maxValues.toLocaleString("en")} values.`);
      }
      c.req.raw = new Request(url, { method, headers, body });
      await next();
    });
}
