import type { Store } from "@belay/store";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { actorOf } from "../access/caller.ts";
import { feedbackInput, projectParams, traceIdParam } from "../params.ts";
import { type Api, answers, found, projectToWrite, writes } from "./declare.ts";
import { limitBody } from "./limit-body.ts";
import { feedback, traceDetail } from "./schemas/traces.ts";

const params = z.object({ id: traceIdParam });

export function traceRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "getTrace",
      method: "get",
      path: "/v1/traces/{id}",
      middleware: allow("read"),
      request: { params, query: projectParams },
      responses: answers("The trace, with its spans and feedback.", traceDetail),
    },
    async (c) => {
      const [{ project }, { id }] = [c.req.valid("query"), c.req.valid("param")];
      return c.json(
        found(await store.getTrace({ project, traceId: id }), project, `trace ${id}`),
        200,
      );
    },
  );
  api.openapi(
    {
      operationId: "addFeedback",
      method: "post",
      path: "/v1/traces/{id}/feedback",
      middleware: [allow("feedback"), limitBody()],
      request: { params, ...writes(feedbackInput) },
      responses: answers(
        "The id of the feedback. The trace need not have arrived.",
        feedback.pick({ id: true }),
      ),
    },
    async (c) => {
      const trace = { project: projectToWrite(c), traceId: c.req.valid("param").id };
      const given = c.req.valid("json");
      const actor = actorOf(c, given.actor);
      return c.json(await store.addFeedback({ ...given, ...trace, actor }), 200);
    },
  );
}
