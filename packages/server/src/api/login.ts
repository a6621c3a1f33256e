import type { Store } from "@belay/store";
import type { Context } from "hono";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { limitTries } from "../access/limit-tries.ts";
import { passCookies } from "../access/pass-cookies.ts";
import { HttpError } from "../http-error.ts";
import { typed } from "../params.ts";
import { type Api, type ApiEnv, answers, jsonBody } from "./declare.ts";
import { limitBody } from "./limit-body.ts";
import { anyPassword, email, keyIdentity, newPassword, role, user } from "./schemas/access.ts";

/** A stranger may send these, so they are given little room. */
const MAX_BODY_BYTES = 4096;

const credentials = z.object({ email, password: anyPassword });
const setupInput = z.object({ token: typed(200), email, password: newPassword });
const passwordChange = z.object({ currentPassword: anyPassword, password: newPassword });
const me = z.object({
  login: z.boolean(),
  role: role.nullable(),
  user: user.nullable(),
  key: keyIdentity.nullable(),
});

export function loginRoutes(api: Api, store: Store): void {
  async function signIn(c: Context<ApiEnv>, body: z.infer<typeof credentials>) {
    const sessions = await c.var.access.sessions();
    const opened = await limitTries(c, { store, account: body.email }, () => sessions.signIn(body));
    if (!opened) throw new HttpError(401, "The e-mail address or the password is wrong.");
    passCookies(c, opened.headers);
    return c.json(opened.user, 200);
  }

  api.openapi(
    {
      operationId: "signIn",
      method: "post",
      path: "/v1/login",
      middleware: [allow("anyone"), limitBody(MAX_BODY_BYTES)],
      request: { body: jsonBody(credentials) },
      responses: answers("The user, with a session's cookie.", user),
    },
    (c) => signIn(c, c.req.valid("json")),
  );
  api.openapi(
    {
      operationId: "addFirstAdmin",
      method: "post",
      path: "/v1/setup",
      middleware: [allow("anyone"), limitBody(MAX_BODY_BYTES)],
      request: { body: jsonBody(setupInput) },
      responses: answers("The first admin, with a session's cookie.", user),
    },
    async (c) => {
      const { token, email, password } = c.req.valid("json");
      const { hashPassword } = await c.var.access.sessions();
      const admin = await limitTries(c, { store, account: email }, async () =>
        store.addFirstAdmin(token, { email, passwordHash: await hashPassword(password) }),
      );
      if (!admin) throw new HttpError(401, "The setup token is wrong, or has been used.");
      return signIn(c, { email, password });
    },
  );
  api.openapi(
    {
      operationId: "signOut",
      method: "post",
      path: "/v1/logout",
      middleware: allow("account"),
      responses: answers("The session has ended.", z.object({})),
    },
    async (c) => {
      passCookies(c, await (await c.var.access.sessions()).signOut(cookieOf(c)));
      return c.json({}, 200);
    },
  );
  api.openapi(
    {
      operationId: "getCaller",
      method: "get",
      path: "/v1/me",
      middleware: allow("known"),
      responses: answers("Who is asking, and whether login is on.", me),
    },
    (c) => c.json({ login: c.var.access.login, ...c.var.caller }, 200),
  );
  api.openapi(
    {
      operationId: "changePassword",
      method: "post",
      path: "/v1/me/password",
      middleware: [allow("account"), limitBody(MAX_BODY_BYTES)],
      request: { body: jsonBody(passwordChange) },
      responses: answers("It is changed, and the user's other sessions have ended.", z.object({})),
    },
    async (c) => {
      const { user } = c.var.caller;
      if (!user?.hasPassword) throw new HttpError(409, "You have no password to change.");
      const { currentPassword, password } = c.req.valid("json");
      const sessions = await c.var.access.sessions();
      const headers = await limitTries(c, { store, account: user.email }, () =>
        sessions.changePassword(cookieOf(c), { currentPassword, newPassword: password }),
      );
      if (!headers) throw new HttpError(403, "The current password is wrong.");
      passCookies(c, headers);
      return c.json({}, 200);
    },
  );
}

const cookieOf = (c: Context) => c.req.header("cookie") ?? "";
