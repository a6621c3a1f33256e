import type { Store } from "@belay/store";
import { Hono } from "hono";
import { HttpError } from "./http-error.ts";
import {
  projectParams,
  seriesParams,
  timelineParams,
  traceIdParam,
  tracesParams,
} from "./params.ts";
import { parseInput } from "./parse-input.ts";

export function apiRoutes(store: Store): Hono {
  return new Hono()
    .use((c, next) => {
      c.header("cache-control", "no-store");
      return next();
    })
    .get("/health", async (c) => {
      await store.ping();
      return c.json({ status: "ok" });
    })
    .get("/v1/projects", async (c) => c.json({ projects: await store.listProjects() }))
    .get("/v1/summary", async (c) =>
      c.json(await store.getSummary(parseInput(seriesParams, c.req.query()))),
    )
    .get("/v1/tools", async (c) =>
      c.json(await store.getTools(parseInput(seriesParams, c.req.query()))),
    )
    .get("/v1/timeline", async (c) => {
      const params = c.req.query();
      const range = await closedRange(store, params);
      return c.json(await store.getTimeline(parseInput(timelineParams, { ...params, ...range })));
    })
    .get("/v1/traces", async (c) =>
      c.json(await store.listTraces(parseInput(tracesParams, c.req.query()))),
    )
    .get("/v1/traces/:id", async (c) => {
      const traceId = parseInput(traceIdParam, c.req.param("id"), "id");
      const { project } = parseInput(projectParams, c.req.query());
      const trace = await store.getTrace({ project, traceId });
      if (!trace) throw new HttpError(404, `Project "${project}" has no trace ${traceId}.`);
      return c.json(trace);
    });
}

/** Buckets need both ends, so an open range reaches from the project's first trace to now. */
async function closedRange(store: Store, params: Record<string, string>) {
  const { project, from, to } = parseInput(seriesParams, params);
  if (from && to) return {};
  const extent = (await store.listProjects()).find(({ name }) => name === project);
  const now = Date.now();
  const first = extent?.firstTraceAt ? Date.parse(extent.firstTraceAt) : now;
  const last = extent?.lastTraceAt ? Date.parse(extent.lastTraceAt) : now;
  const end = to ?? new Date(Math.max(now, last, from?.getTime() ?? now) + 1);
  const start = from ?? new Date(Math.min(first, end.getTime()));
  return { from: start.toISOString(), to: end.toISOString() };
}
