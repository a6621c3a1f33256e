import type { Store } from "@belay/store";
import type { Context } from "hono";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { HttpError } from "../http-error.ts";
import { type Api, type ApiEnv, answers, jsonBody } from "./declare.ts";
import { limitBody } from "./limit-body.ts";
import { email, idParams, newPassword, role, user } from "./schemas/access.ts";

const userInput = z.strictObject({ email, role, password: newPassword.optional() });
const userChange = userInput.omit({ email: true }).partial();

export function userRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "listUsers",
      method: "get",
      path: "/v1/users",
      middleware: allow("admin"),
      responses: answers("The users, by address.", z.object({ users: z.array(user) })),
    },
    async (c) => c.json(await store.listUsers(), 200),
  );
  api.openapi(
    {
      operationId: "addUser",
      method: "post",
      path: "/v1/users",
      middleware: [allow("admin"), limitBody()],
      request: { body: jsonBody(userInput) },
      responses: answers("The user. One without a password signs in through OIDC.", user),
    },
    async (c) => c.json(await store.addUser(await hashed(c, c.req.valid("json"))), 200),
  );
  api.openapi(
    {
      operationId: "changeUser",
      method: "patch",
      path: "/v1/users/{id}",
      middleware: [allow("admin"), limitBody()],
      request: { params: idParams, body: jsonBody(userChange) },
      responses: answers("The user. A new password has ended their sessions.", user),
    },
    async (c) => {
      const { id } = c.req.valid("param");
      const changed = await store.changeUser(id, await hashed(c, c.req.valid("json")));
      return c.json(changed ?? noUser(id), 200);
    },
  );
  api.openapi(
    {
      operationId: "removeUser",
      method: "delete",
      path: "/v1/users/{id}",
      middleware: allow("admin"),
      request: { params: idParams },
      responses: answers("The id of the user, whose sessions have ended.", idParams),
    },
    async (c) => {
      const { id } = c.req.valid("param");
      return c.json((await store.removeUser(id)) ?? noUser(id), 200);
    },
  );
}

async function hashed<Input extends { password?: string }>(
  c: Context<ApiEnv>,
  { password, ...input }: Input,
) {
  const passwordHash = password && (await (await c.var.access.sessions()).hashPassword(password));
  return { ...input, passwordHash };
}

function noUser(id: string): never {
  throw new HttpError(404, `There is no user ${id}.`);
}
