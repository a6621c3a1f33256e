import type { Store } from "@belay/store";
import type { HandoffDetail, HandoffKey } from "@belay/store/views";
import type { Context } from "hono";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { signed } from "../access/caller.ts";
import {
  actorInput,
  handoffIdParam,
  handoffsParams,
  noteInput,
  pageParams,
  projectParams,
  resolutionInput,
} from "../params.ts";
import { type Api, type ApiEnv, answers, found, projectToWrite, writes } from "./declare.ts";
import { limitBody } from "./limit-body.ts";
import { handoffDetail, handoffPage, handoffQueues, retryPage } from "./schemas/handoffs.ts";

const params = z.object({ id: handoffIdParam });

export function handoffRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "listHandoffs",
      method: "get",
      path: "/v1/handoffs",
      middleware: allow("read"),
      request: { query: handoffsParams },
      responses: answers("A page of handoffs.", handoffPage),
    },
    async (c) => c.json(await store.listHandoffs(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "getHandoffQueues",
      method: "get",
      path: "/v1/queues",
      middleware: allow("read"),
      request: { query: projectParams },
      responses: answers("What is unresolved in each queue.", handoffQueues),
    },
    async (c) => c.json(await store.getHandoffQueues(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "listRetries",
      method: "get",
      path: "/v1/retries",
      middleware: allow("read"),
      request: { query: pageParams },
      responses: answers("A page of queued retries, soonest due first.", retryPage),
    },
    async (c) => c.json(await store.listRetries(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "getHandoff",
      method: "get",
      path: "/v1/handoffs/{id}",
      middleware: allow("read"),
      request: { params, query: projectParams },
      responses: answers("The handoff, with its history.", handoffDetail),
    },
    async (c) => {
      const key = { ...c.req.valid("query"), ...c.req.valid("param") };
      return c.json(found(await store.getHandoff(key), key.project, `handoff ${key.id}`), 200);
    },
  );

  api.openapi(action("claimHandoff", "/v1/handoffs/{id}/claim", actorInput), (c) =>
    act(c, { ...signed(c, c.req.valid("json")), ...c.req.valid("param") }, store.claimHandoff),
  );
  api.openapi(action("unclaimHandoff", "/v1/handoffs/{id}/unclaim", actorInput), (c) =>
    act(c, { ...signed(c, c.req.valid("json")), ...c.req.valid("param") }, store.unclaimHandoff),
  );
  api.openapi(action("addHandoffNote", "/v1/handoffs/{id}/notes", noteInput), (c) =>
    act(c, { ...signed(c, c.req.valid("json")), ...c.req.valid("param") }, store.addHandoffNote),
  );
  api.openapi(action("resolveHandoff", "/v1/handoffs/{id}/resolve", resolutionInput), (c) =>
    act(c, { ...signed(c, c.req.valid("json")), ...c.req.valid("param") }, store.resolveHandoff),
  );
}

function action<Path extends string, Body extends z.ZodType>(
  operationId: string,
  path: Path,
  body: Body,
) {
  return {
    operationId,
    method: "post" as const,
    path,
    middleware: [allow("operate"), limitBody()],
    request: { params, ...writes(body) },
    responses: answers("The handoff as it now stands.", handoffDetail),
  };
}

async function act<Input extends Pick<HandoffKey, "id">>(
  c: Context<ApiEnv>,
  input: Input,
  perform: (action: NoInfer<Input> & HandoffKey) => Promise<HandoffDetail | null>,
) {
  const project = projectToWrite(c);
  return c.json(found(await perform({ ...input, project }), project, `handoff ${input.id}`), 200);
}
