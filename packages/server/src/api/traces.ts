import type { Store } from "@belay/store";
import { z } from "zod";
import { feedbackInput, projectParams, traceIdParam } from "../params.ts";
import { type Api, answers, found, limitBody, projectToWrite, writes } from "./declare.ts";
import { feedback, traceDetail } from "./schemas/traces.ts";

const params = z.object({ id: traceIdParam });

export function traceRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "getTrace",
      method: "get",
      path: "/v1/traces/{id}",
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
      middleware: limitBody(),
      request: { params, ...writes(feedbackInput) },
      responses: answers(
        "The feedback as it is stored. The trace need not have arrived.",
        feedback,
      ),
    },
    async (c) => {
      const trace = { project: projectToWrite(c), traceId: c.req.valid("param").id };
      return c.json(await store.addFeedback({ ...c.req.valid("json"), ...trace }), 200);
    },
  );
}
