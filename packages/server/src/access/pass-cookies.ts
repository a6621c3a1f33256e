import type { Context } from "hono";
import type { ApiEnv } from "../api/declare.ts";

/** TLS ends at a proxy, so it is the browser's origin or the public URL that shows it. */
export function passCookies(c: Context<ApiEnv>, from: Headers): void {
  const isSecure = (c.req.header("origin") ?? c.var.access.publicUrl)?.startsWith("https:");
  for (const cookie of from.getSetCookie()) {
    c.header("set-cookie", isSecure ? `${cookie}; Secure` : cookie, { append: true });
  }
}
