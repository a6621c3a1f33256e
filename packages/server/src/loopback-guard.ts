import { isIPv4 } from "node:net";
import type { MiddlewareHandler } from "hono";
import { HttpError } from "./http-error.ts";

export function isLoopback(hostname: string): boolean {
  const name = hostname.toLowerCase();
  if (isIPv4(name)) return name.startsWith("127.");
  return name === "::1" || name === "[::1]" || name === "localhost" || name.endsWith(".localhost");
}

/**
 * There is no login on loopback, so web pages must be kept out. One that points its own name at
 * 127.0.0.1 shows in `Host`; one that posts from its own origin shows in `Origin`.
 */
export const loopbackGuard: MiddlewareHandler = (c, next) => {
  const host = c.req.header("host") ?? "";
  if (!isLoopback(host.replace(/:\d+$/, ""))) {
    throw new HttpError(403, "The Host header must name this machine: localhost or 127.0.0.1.");
  }
  if (c.req.method !== "GET" && c.req.method !== "HEAD") {
    const origin = c.req.header("origin") ?? `http://${host}`;
    const site = c.req.header("sec-fetch-site") ?? "none";
    if (origin !== `http://${host}` || (site !== "same-origin" && site !== "none")) {
      throw new HttpError(403, "Pages of another site may not write to Belay.");
    }
  }
  return next();
};
