import type { IncomingMessage, ServerResponse } from "node:http";
import type { Store } from "@belay/store";
import type { Visit } from "@belay/store/views";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Handler } from "hono";
import type { ApiEnv } from "../api/declare.ts";
import { notFound, wrongMethod } from "../http-error.ts";
import { STRANGER } from "./caller.ts";

export type Pages = (
  request: IncomingMessage,
  response: ServerResponse,
  visit: Visit,
) => void | Promise<void>;

// These are matched against the URL as it was sent, which is what Next routes by. No segment of a
// static file's path begins with a dot or holds an escape, so none can lead out of the folder.
const LOGIN_PAGE = /^\/login(\?|$)/;
const STATIC_FILE = /^\/(icon\.svg|_next\/static(\/[\w~-][\w.~-]*)+)(\?|$)/;

/** Stands before every page, so that none can forget to ask who is there. */
export function pageGate(store: Store, pages: Pages | undefined): Handler<ApiEnv> {
  return async (c) => {
    const { incoming, outgoing } = c.env;
    const { login, oidcLabel, identifyPerson } = c.var.access;
    const target = incoming.url ?? "/";
    const [isLogin, isStatic] = [LOGIN_PAGE.test(target), STATIC_FILE.test(target)];
    const { role, user } = login && isStatic ? STRANGER : await identifyPerson(c);
    // Next says so of a page, but not of a route handler, and a proxy's cache asks for no login.
    if (!isStatic) outgoing.setHeader("cache-control", "no-store");
    if (!role && !isLogin && !isStatic) {
      const url = new URL(c.req.url);
      // Next marks its own fetches so.
      url.searchParams.delete("_rsc");
      const next = url.pathname + url.search;
      return c.redirect(next === "/" ? "/login" : `/login?${new URLSearchParams({ next })}`);
    }
    if (!pages) return notFound();
    // Pages write through the API. This leaves a server action no way in that skips its rules.
    if (c.req.method !== "GET" && c.req.method !== "HEAD") return wrongMethod(c, "GET, HEAD");
    const setupNeeded = isLogin && !role && !(await store.hasAdmin());
    await pages(incoming, outgoing, { login, role, user, setupNeeded, oidcLabel });
    return RESPONSE_ALREADY_SENT;
  };
}
