import { actionItemSchema, notesSchema, reviewWithMeetingSchema } from "@belay/insights";
import type { Store } from "@belay/store";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { signed } from "../access/caller.ts";
import { actionChangeInput, newActionInput, notesInput, weekParam } from "../meeting-params.ts";
import { actorInput } from "../params.ts";
import { type Api, answers, found, projectToWrite, writes } from "./declare.ts";
import { limitBody } from "./limit-body.ts";

const params = z.object({ week: weekParam });
const post = { method: "post" as const, middleware: [allow("operate"), limitBody()] };

export function meetingRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      ...post,
      operationId: "saveReviewNotes",
      path: "/v1/review/{week}/notes",
      request: { params, ...writes(notesInput) },
      responses: answers("The notes as they now stand.", notesSchema),
    },
    async (c) => {
      const change = { ...signed(c, c.req.valid("json")), ...c.req.valid("param") };
      return c.json(await store.saveNotes({ ...change, project: projectToWrite(c) }), 200);
    },
  );
  api.openapi(
    {
      ...post,
      operationId: "addActionItem",
      path: "/v1/review/{week}/actions",
      request: { params, ...writes(newActionInput) },
      responses: answers("The new item.", actionItemSchema),
    },
    async (c) => {
      const item = { ...signed(c, c.req.valid("json")), ...c.req.valid("param") };
      return c.json(await store.addActionItem({ ...item, project: projectToWrite(c) }), 200);
    },
  );
  api.openapi(
    {
      ...post,
      operationId: "changeActionItem",
      path: "/v1/review/{week}/actions/{id}",
      request: {
        params: params.extend({ id: z.guid("must be a UUID") }),
        ...writes(actionChangeInput),
      },
      responses: answers("The item, with what was given changed.", actionItemSchema),
    },
    async (c) => {
      const [project, key] = [projectToWrite(c), c.req.valid("param")];
      const item = await store.changeActionItem({
        ...signed(c, c.req.valid("json")),
        ...key,
        project,
      });
      return c.json(found(item, project, `action item ${key.id} in ${key.week}`), 200);
    },
  );
  api.openapi(
    {
      ...post,
      operationId: "finaliseReview",
      path: "/v1/review/{week}/finalise",
      request: { params, ...writes(actorInput) },
      responses: answers("The snapshot.", reviewWithMeetingSchema),
    },
    async (c) => {
      const change = { ...signed(c, c.req.valid("json")), ...c.req.valid("param") };
      return c.json(await store.finaliseReview({ ...change, project: projectToWrite(c) }), 200);
    },
  );
  api.openapi(
    {
      ...post,
      operationId: "reopenReview",
      path: "/v1/review/{week}/reopen",
      request: { params, ...writes(actorInput) },
      responses: answers("The week is live again, and keeps its snapshots.", z.object({})),
    },
    async (c) => {
      const change = { ...signed(c, c.req.valid("json")), ...c.req.valid("param") };
      await store.reopenReview({ ...change, project: projectToWrite(c) });
      return c.json({}, 200);
    },
  );
}
