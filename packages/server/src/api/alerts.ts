import type { Store } from "@belay/store";
import type { ItemKey } from "@belay/store/views";
import type { Context } from "hono";
import { z } from "zod";
import { allow, type Permission } from "../access/allow.ts";
import { projectParams, handoffIdParam as uuidParam } from "../params.ts";
import { type Api, type ApiEnv, answers, found, projectToWrite, writes } from "./declare.ts";
import { limitBody } from "./limit-body.ts";
import {
  addedDestination,
  alertList,
  destinationInput,
  destinationList,
  identified,
  objectiveInput,
  objectiveList,
} from "./schemas/alerts.ts";

const objectiveId = z.string().regex(/^[0-9a-f]{16}$/, "must be 16 hexadecimal digits");

export function alertRoutes(api: Api, store: Store): void {
  api.openapi(
    list("listObjectives", "/v1/objectives", "Each objective, with its budget.", objectiveList),
    async (c) => c.json(await store.listObjectives(c.req.valid("query")), 200),
  );
  api.openapi(
    list("listAlerts", "/v1/alerts", "Firing alerts, then the last 100 that ended.", alertList),
    async (c) => c.json(await store.listAlerts(c.req.valid("query")), 200),
  );
  api.openapi(
    list(
      "listDestinations",
      "/v1/destinations",
      "Where messages go, less the secrets.",
      destinationList,
      "admin",
    ),
    async (c) => c.json(await store.listDestinations(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "addObjective",
      method: "post",
      path: "/v1/objectives",
      middleware: [allow("operate"), limitBody()],
      request: writes(objectiveInput),
      responses: answers("Its id, which is the same for the same objective.", identified),
    },
    async (c) => c.json(await store.addObjective(projectToWrite(c), c.req.valid("json")), 200),
  );
  api.openapi(
    {
      operationId: "addDestination",
      method: "post",
      path: "/v1/destinations",
      middleware: [allow("admin"), limitBody()],
      request: writes(destinationInput),
      responses: answers("Its id and its secret.", addedDestination),
    },
    async (c) => c.json(await store.addDestination(projectToWrite(c), c.req.valid("json")), 200),
  );
  api.openapi(
    onItem("removeObjective", "delete", "/v1/objectives/{id}", objectiveId, "operate"),
    (c) => act(c, "objective", c.req.valid("param").id, store.removeObjective),
  );
  api.openapi(
    onItem("removeDestination", "delete", "/v1/destinations/{id}", uuidParam, "admin"),
    (c) => act(c, "destination", c.req.valid("param").id, store.removeDestination),
  );
  api.openapi(
    onItem("testDestination", "post", "/v1/destinations/{id}/test", uuidParam, "admin"),
    (c) => act(c, "destination", c.req.valid("param").id, store.testDestination),
  );
}

function list<Path extends string, Schema extends z.ZodType>(
  operationId: string,
  path: Path,
  description: string,
  schema: Schema,
  permission: Permission = "read",
) {
  const request = { query: projectParams };
  return {
    operationId,
    method: "get" as const,
    path,
    middleware: allow(permission),
    request,
    responses: answers(description, schema),
  };
}

function onItem<Method extends "post" | "delete", Path extends string>(
  operationId: string,
  method: Method,
  path: Path,
  id: z.ZodType<string, string>,
  permission: Permission,
) {
  const { query, headers } = writes(z.never());
  const request = { params: z.object({ id }), query, headers };
  return {
    operationId,
    method,
    path,
    middleware: allow(permission),
    request,
    responses: answers("Its id.", identified),
  };
}

async function act(
  c: Context<ApiEnv>,
  what: string,
  id: string,
  perform: (key: ItemKey) => Promise<{ id: string } | null>,
) {
  const project = projectToWrite(c);
  return c.json(found(await perform({ project, id }), project, `${what} ${id}`), 200);
}
