import { isIPv4 } from "node:net";
import type { MiddlewareHandler } from "hono";
import { HttpError } from "./http-error.ts";

export function isLoopback(hostname: string): boolean {
  const name = hostname.toLowerCase();
  if (isIPv4(name)) return name.startsWith("127.");
  return name === "::1" || name === "[::1]" || name === "localhost" || name.endsWith(".localhost");
}

/**
 * While login is off, only this machine may ask. A web page that points its own name at 127.0.0.1
 * shows in `Host`, and a proxy that rewrites `Host` mostly shows in a header of its own.
 */
export const loopbackGuard: MiddlewareHandler = (c, next) => {
  const host = c.req.header("host") ?? "";
  if (!isLoopback(host.replace(/:\d+$/, ""))) {
    throw new HttpError(403, "The Host header must name this machine: localhost or 127.0.0.1.");
  }
  if (c.req.header("x-forwarded-for") ?? c.req.header("forwarded")) {
    throw new HttpError(403, "This came through a proxy, so Belay must be started with --login.");
  }
  return next();
};
