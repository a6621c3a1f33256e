import type { MiddlewareHandler } from "hono";
import { HttpError } from "../http-error.ts";
import { HTTP_LIMITS } from "../limits.ts";
import type { ApiEnv } from "./declare.ts";

const { importsAtOnce, importIdleSeconds } = HTTP_LIMITS;

/** An import may hold a large part of its file, so few run at once, and none may stall. */
export function limitImports(): MiddlewareHandler<ApiEnv> {
  let running = 0;
  return async (c, next) => {
    if (running === importsAtOnce) {
      throw new HttpError(429, `${running} imports are under way. Try again when one has ended.`);
    }
    running++;
    // Node closes the socket when it runs out, and sets its own again after the response.
    c.env.incoming.setTimeout(importIdleSeconds * 1000);
    try {
      await next();
    } finally {
      running--;
    }
  };
}
