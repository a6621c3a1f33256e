import type { Context, MiddlewareHandler } from "hono";
import type { ApiEnv } from "../api/declare.ts";
import { HttpError } from "../http-error.ts";

/** A page of another site must not write with the browser's cookie, or with its place on loopback. */
export const crossSiteGuard: MiddlewareHandler<ApiEnv> = (c, next) => {
  if (c.req.method !== "GET" && c.req.method !== "HEAD" && isCrossSite(c)) {
    throw new HttpError(403, "Pages of another site may not write to Belay.");
  }
  return next();
};

function isCrossSite(c: Context<ApiEnv>): boolean {
  const [site, origin] = [c.req.header("sec-fetch-site"), c.req.header("origin")];
  if (site && site !== "same-origin" && site !== "none") return true;
  if (origin === undefined) return false;
  const { login, publicUrl } = c.var.access;
  const host = c.req.header("host");
  if (!login) return origin !== `http://${host}`;
  // A proxy may end TLS and rewrite Host, but a page cannot forge the browser's own verdict.
  const ours = [`http://${host}`, `https://${host}`, publicUrl && new URL(publicUrl).origin];
  return site !== "same-origin" && !ours.includes(origin);
}
