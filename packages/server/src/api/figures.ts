import type { Store } from "@belay/store";
import { allow } from "../access/allow.ts";
import { openTimelineParams, projectParams, seriesParams } from "../params.ts";
import { withClosedRange } from "./closed-range.ts";
import { type Api, answers } from "./declare.ts";
import { filterOptions, summary, timeline } from "./schemas/figures.ts";

export function figureRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "getSummary",
      method: "get",
      path: "/v1/summary",
      middleware: allow("read"),
      request: { query: seriesParams },
      responses: answers("The totals of the range.", summary),
    },
    async (c) => c.json(await store.getSummary(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "getFilterOptions",
      method: "get",
      path: "/v1/filter-options",
      middleware: allow("read"),
      request: { query: projectParams },
      responses: answers("Every name that the project has had, for each filter.", filterOptions),
    },
    async (c) => c.json(await store.getFilterOptions(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "getTimeline",
      method: "get",
      path: "/v1/timeline",
      middleware: allow("read"),
      request: { query: openTimelineParams },
      responses: answers("The figures of calls over time.", timeline),
    },
    async (c) =>
      c.json(await store.getTimeline(await withClosedRange(store, c.req.valid("query"))), 200),
  );
}
