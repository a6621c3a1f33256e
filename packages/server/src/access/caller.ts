import type { KeyIdentity, Role, UserView } from "@belay/store/views";
import type { Context } from "hono";
import type { ApiEnv } from "../api/declare.ts";
import { HttpError } from "../http-error.ts";

/** Who sent a request. One who has no valid credential is a stranger, and has neither role nor key. */
export interface Caller {
  role: Role | null;
  user: UserView | null;
  key: KeyIdentity | null;
}

export const STRANGER: Caller = { role: null, user: null, key: null };
/** Whoever can open the database, or reach a server that has no login. */
export const OWNER: Caller = { role: "admin", user: null, key: null };

/** Who a change is recorded under. Only while login is off is that the body's word. */
export function actorOf(c: Context<ApiEnv>, claimed: string | undefined): string | undefined {
  if (!c.var.access.login) return claimed;
  const { user, key } = c.var.caller;
  return user?.email ?? (key ? `key ${key.name}` : "owner");
}

/** The body of a change that must have an actor. */
export function signed<Body extends { actor?: string }>(c: Context<ApiEnv>, body: Body) {
  const actor = actorOf(c, body.actor);
  if (actor === undefined) throw new HttpError(400, '"actor" must be text');
  return { ...body, actor };
}
