import type { Store } from "@belay/store";
import { Hono } from "hono";
import { Registry } from "prom-client";
import { allow } from "../access/allow.ts";
import type { ApiEnv } from "../api/declare.ts";
import { wrongMethod } from "../http-error.ts";
import { databaseMetrics } from "./database-metrics.ts";
import { ingestMetrics } from "./ingest-metrics.ts";
import { LabelLimits } from "./label-limits.ts";
import { onlyOfProject } from "./only-of-project.ts";
import { processMetrics } from "./process-metrics.ts";
import { requestMetrics } from "./request-metrics.ts";
import { toolMetrics } from "./tool-metrics.ts";

/** `observers` go before every other handler, and `routes` serves what they count. */
export function createMetrics(store: Store) {
  const registry = new Registry();
  const limits = new LabelLimits();
  store.onActivity(toolMetrics(registry, limits));
  const observers = [requestMetrics(registry), ingestMetrics(registry, limits, store)] as const;
  const readDatabase = databaseMetrics(registry, limits, store);

  const routes = new Hono<ApiEnv>()
    .get("/", allow("read"), async (c) => {
      await readDatabase();
      const { key } = c.var.caller;
      const shown = key ? await onlyOfProject(registry, key.project) : registry;
      const text = await Registry.merge([shown, processMetrics()]).metrics();
      return c.body(text, 200, {
        "content-type": registry.contentType,
        "cache-control": "no-store",
      });
    })
    .all("/", allow("known"), (c) => wrongMethod(c, "GET, HEAD"));
  return { observers, routes };
}
