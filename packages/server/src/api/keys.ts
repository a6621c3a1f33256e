import type { Store } from "@belay/store";
import { KEY_SCOPES } from "@belay/store/views";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { HttpError } from "../http-error.ts";
import { oneOf, optionalProject, typed } from "../params.ts";
import { type Api, answers, projectToWrite, writes } from "./declare.ts";
import { limitBody } from "./limit-body.ts";
import { idParams, key } from "./schemas/access.ts";

const keyInput = z.strictObject({
  name: typed(100).min(1, "must not be blank"),
  scope: oneOf(KEY_SCOPES),
});

export function keyRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "listKeys",
      method: "get",
      path: "/v1/keys",
      middleware: allow("admin"),
      request: { query: z.object({ project: optionalProject }) },
      responses: answers(
        "The keys of one project, or of all. Newest first, revoked ones too.",
        z.object({ keys: z.array(key) }),
      ),
    },
    async (c) => c.json(await store.listKeys(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "addKey",
      method: "post",
      path: "/v1/keys",
      middleware: [allow("admin"), limitBody()],
      request: writes(keyInput),
      responses: answers("The key, which is never shown again.", key.extend({ key: z.string() })),
    },
    async (c) =>
      c.json(await store.addKey({ ...c.req.valid("json"), project: projectToWrite(c) }), 200),
  );
  api.openapi(
    {
      operationId: "revokeKey",
      method: "delete",
      path: "/v1/keys/{id}",
      middleware: allow("admin"),
      request: { params: idParams },
      responses: answers("The key, revoked.", key),
    },
    async (c) => {
      const { id } = c.req.valid("param");
      const revoked = await store.revokeKey(id);
      if (!revoked) throw new HttpError(404, `There is no key ${id}.`);
      c.var.access.keys.clear();
      return c.json(revoked, 200);
    },
  );
}
