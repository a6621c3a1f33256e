import type { Store } from "@belay/store";
import type { RangeQuery } from "@belay/store/views";
import { openTimelineParams, seriesParams } from "../params.ts";
import { type Api, answers } from "./declare.ts";
import { projectList, summary, timeline, toolList } from "./schemas/figures.ts";

export function figureRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "listProjects",
      method: "get",
      path: "/v1/projects",
      responses: answers("The projects, by name.", projectList),
    },
    async (c) => c.json({ projects: await store.listProjects() }, 200),
  );
  api.openapi(
    {
      operationId: "getSummary",
      method: "get",
      path: "/v1/summary",
      request: { query: seriesParams },
      responses: answers("The totals of the range.", summary),
    },
    async (c) => c.json(await store.getSummary(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "getTools",
      method: "get",
      path: "/v1/tools",
      request: { query: seriesParams },
      responses: answers("The figures of each tool, most called first.", toolList),
    },
    async (c) => c.json(await store.getTools(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "getTimeline",
      method: "get",
      path: "/v1/timeline",
      request: { query: openTimelineParams },
      responses: answers("The figures of calls over time.", timeline),
    },
    async (c) => {
      const query = c.req.valid("query");
      return c.json(
        await store.getTimeline({ ...query, ...(await closedRange(store, query)) }),
        200,
      );
    },
  );
}

/** Buckets need both ends, so an open range reaches from the project's first trace to now. */
async function closedRange(store: Store, { project, from, to }: RangeQuery) {
  if (from && to) return { from, to };
  const extent = (await store.listProjects()).find(({ name }) => name === project);
  const now = Date.now();
  const first = extent?.firstTraceAt ? Date.parse(extent.firstTraceAt) : now;
  const last = extent?.lastTraceAt ? Date.parse(extent.lastTraceAt) : now;
  const end = to ?? new Date(Math.max(now, last, from?.getTime() ?? now) + 1);
  return { from: from ?? new Date(Math.min(first, end.getTime())), to: end };
}
