import type { Store } from "@belay/store";
import type { Deletion, RebuildView } from "@belay/store/views";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { HttpError } from "../http-error.ts";
import { nameParam, projectParams, traceIdParam } from "../params.ts";
import { type Api, answers, found, projectToWrite, writes } from "./declare.ts";

const deletion = z
  .object({
    traces: z.int(),
    spans: z.int(),
    feedback: z.int(),
    erasedHandoffs: z.int(),
    openHandoffs: z.int(),
  })
  .meta({ id: "Deletion" }) satisfies z.ZodType<Deletion>;

const rebuild = z
  .object({
    state: z.enum(["traces", "rollups", "done"]),
    startedAt: z.iso.datetime(),
    finishedAt: z.iso.datetime().nullable(),
    traces: z.int(),
    totalTraces: z.int(),
    repairedRollups: z.int(),
    unreadableChunks: z.int(),
    failure: z.string().nullable(),
  })
  .meta({ id: "Rebuild" }) satisfies z.ZodType<RebuildView>;

const { query, headers } = writes(z.never());
const DELETED = "What was deleted, and how many unresolved handoffs were left.";

export function housekeepingRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "deleteTrace",
      method: "delete",
      path: "/v1/traces/{id}",
      middleware: allow("admin"),
      request: { params: z.object({ id: traceIdParam }), query, headers },
      responses: answers(DELETED, deletion),
    },
    async (c) => {
      const [project, { id }] = [projectToWrite(c), c.req.valid("param")];
      const deleted = await store.deleteTrace({ project, traceId: id });
      return c.json(found(deleted, project, `trace ${id}`), 200);
    },
  );
  api.openapi(
    {
      operationId: "deleteSession",
      method: "delete",
      path: "/v1/sessions/{id}",
      middleware: allow("admin"),
      request: { params: z.object({ id: nameParam }), query, headers },
      responses: answers(DELETED, deletion),
    },
    async (c) => {
      const [project, { id }] = [projectToWrite(c), c.req.valid("param")];
      const deleted = await store.deleteSession({ project, sessionId: id });
      return c.json(found(deleted, project, "such session"), 200);
    },
  );
  api.openapi(
    {
      operationId: "startRebuild",
      method: "post",
      path: "/v1/rebuild",
      middleware: allow("admin"),
      request: { query, headers },
      responses: answers("The rebuild that has begun, or was under way.", z.object({ rebuild })),
    },
    async (c) => {
      const project = projectToWrite(c);
      const started = await store.startRebuild({ project });
      if (!started) throw new HttpError(404, `There is no project "${project}".`);
      return c.json({ rebuild: started }, 200);
    },
  );
  api.openapi(
    {
      operationId: "getRebuild",
      method: "get",
      path: "/v1/rebuild",
      middleware: allow("admin"),
      request: { query: projectParams },
      responses: answers("The latest rebuild, if any.", z.object({ rebuild: rebuild.nullable() })),
    },
    async (c) => c.json({ rebuild: await store.getRebuild(c.req.valid("query")) }, 200),
  );
}
