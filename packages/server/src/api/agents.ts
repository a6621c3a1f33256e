import type { Store } from "@belay/store";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { agentParams, nameParam, seriesParams } from "../params.ts";
import { withClosedRange } from "./closed-range.ts";
import { type Api, answers } from "./declare.ts";
import { agentDetail, agentList } from "./schemas/charts.ts";

export function agentRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "getAgents",
      method: "get",
      path: "/v1/agents",
      middleware: allow("read"),
      request: { query: seriesParams },
      responses: answers("The figures of each agent, most runs first.", agentList),
    },
    async (c) => c.json(await store.getAgents(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "getAgent",
      method: "get",
      path: "/v1/agents/{name}",
      middleware: allow("read"),
      request: { params: z.object({ name: nameParam }), query: agentParams },
      responses: answers("The agent's runs over time, and its models.", agentDetail),
    },
    async (c) => {
      const query = await withClosedRange(store, c.req.valid("query"));
      return c.json(await store.getAgent({ ...query, agent: c.req.valid("param").name }), 200);
    },
  );
}
