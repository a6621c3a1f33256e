import type { Store } from "@belay/store";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { nameParam, toolParams, toolsParams } from "../params.ts";
import { withClosedRange } from "./closed-range.ts";
import { type Api, answers } from "./declare.ts";
import { errorGroups, toolDetail, toolTrends } from "./schemas/charts.ts";
import { toolList } from "./schemas/figures.ts";

export function toolRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "getTools",
      method: "get",
      path: "/v1/tools",
      middleware: allow("read"),
      request: { query: toolsParams },
      responses: answers("The figures of each tool, most called first.", toolList),
    },
    async (c) => c.json(await store.getTools(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "getTool",
      method: "get",
      path: "/v1/tools/{name}",
      middleware: allow("read"),
      request: { params: z.object({ name: nameParam }), query: toolParams },
      responses: answers("How calls passed through the tool's chain.", toolDetail),
    },
    async (c) => {
      const query = await withClosedRange(store, c.req.valid("query"));
      return c.json(await store.getTool({ ...query, tool: c.req.valid("param").name }), 200);
    },
  );
  api.openapi(
    {
      operationId: "getToolTrends",
      method: "get",
      path: "/v1/tool-trends",
      middleware: allow("read"),
      request: { query: toolsParams },
      responses: answers("A few figures of each tool over time.", toolTrends),
    },
    async (c) =>
      c.json(await store.getToolTrends(await withClosedRange(store, c.req.valid("query"))), 200),
  );
  api.openapi(
    {
      operationId: "getErrorGroups",
      method: "get",
      path: "/v1/error-groups",
      middleware: allow("read"),
      request: { query: toolsParams },
      responses: answers("Calls by error message, commonest first.", errorGroups),
    },
    async (c) =>
      c.json(await store.getErrorGroups(await withClosedRange(store, c.req.valid("query"))), 200),
  );
}
