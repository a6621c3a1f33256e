import { PROJECT_HEADER } from "@belay/sdk/conventions";
import { KEY_SCOPES, type KeyIdentity, type KeyScope, ROLES, type Role } from "@belay/store/views";
import type { Context, MiddlewareHandler } from "hono";
import type { RouterRoute } from "hono/types";
import type { ApiEnv } from "../api/declare.ts";
import { HttpError } from "../http-error.ts";
import { type Caller, STRANGER } from "./caller.ts";

/** The roles and the kinds of key that hold each permission. */
const HOLDERS = {
  known: [...ROLES, ...KEY_SCOPES],
  account: ROLES,
  read: [...ROLES, "read"],
  send: ["admin", "agent"],
  feedback: ["operator", "admin", "agent"],
  operate: ["operator", "admin"],
  admin: ["admin"],
} satisfies Record<string, readonly (Role | KeyScope)[]>;

export type Permission = keyof typeof HOLDERS | "anyone";

const NAMES: Record<Role | KeyScope, string> = {
  viewer: "a viewer",
  operator: "an operator",
  admin: "an admin",
  agent: "an agent key",
  read: "a read key",
};

const declared = new WeakMap<object, Permission>();

/** Says who may call a route, and refuses everyone else. It must be the route's first handler. */
export function allow(permission: Permission): MiddlewareHandler<ApiEnv> {
  const guard: MiddlewareHandler<ApiEnv> = async (c, next) => {
    // These routes must answer someone whose credential has lapsed, too.
    const caller = permission === "anyone" ? STRANGER : await c.var.access.identify(c);
    if (permission !== "anyone") demand(HOLDERS[permission], caller);
    if (caller.key) confine(c, caller.key);
    c.set("caller", caller);
    await next();
  };
  declared.set(guard, permission);
  return guard;
}

/** The permission of each route, by "METHOD /path". Throws for a route that has declared none. */
export function permissionsOf(routes: RouterRoute[]): Map<string, Permission> {
  const permissions = new Map<string, Permission>();
  for (const { method, path, handler } of routes) {
    const route = `${method} ${path}`;
    const isMiddleware = method === "ALL" && handler.length > 1 && !declared.has(handler);
    if (isMiddleware || permissions.has(route)) continue;
    const permission = declared.get(handler);
    if (!permission) throw new Error(`${route} must begin with allow(), to say who may call it.`);
    permissions.set(route, permission);
  }
  return permissions;
}

function demand(holders: readonly (Role | KeyScope)[], { role, key }: Caller): void {
  const held = key?.scope ?? role;
  if (!held) {
    throw new HttpError(
      401,
      'Sign in, or send an API key as "Authorization: Bearer <key>". The SDK and the belay command take one from BELAY_API_KEY.',
    );
  }
  if (holders.includes(held)) return;
  const wanted = new Intl.ListFormat("en-GB", { type: "disjunction" });
  const names = holders.map((holder) => NAMES[holder]);
  throw new HttpError(403, `This takes ${wanted.format(names)}, not ${NAMES[held]}.`);
}

/** Refuses a request that names another project than its key's, and names it in a read that has none. */
function confine(c: Context<ApiEnv>, { project }: KeyIdentity): void {
  const inQuery = c.req.queries().project ?? [];
  const other = [...inQuery, c.req.header(PROJECT_HEADER)].find((name) => name && name !== project);
  if (other) {
    throw new HttpError(
      403,
      `This API key is for project "${project}", not "${other.slice(0, 64)}".`,
    );
  }
  const { method } = c.req;
  if ((method === "GET" || method === "HEAD") && !inQuery.includes(project)) {
    // Only for a read: touching `signal` makes the adapter take over the request's body.
    const { headers, signal } = c.req.raw;
    const url = new URL(c.req.url);
    url.searchParams.set("project", project);
    c.req.raw = new Request(url, { method, headers, signal });
  }
}
