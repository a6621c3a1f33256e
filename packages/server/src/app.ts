import type { IncomingMessage, ServerResponse } from "node:http";
import type { Store } from "@belay/store";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import { apiRoutes } from "./api/api-routes.ts";
import type { ApiEnv } from "./api/declare.ts";
import { errorResponse } from "./error-response.ts";
import { HttpError, notFound, wrongMethod } from "./http-error.ts";
import { loopbackGuard } from "./loopback-guard.ts";
import { createMetrics } from "./metrics/create-metrics.ts";
import { exportTraces, MAX_BODY_BYTES } from "./otlp/export-traces.ts";

export interface AppOptions {
  store: Store;
  /** Answers every request that is not for OTLP, the API or the metrics. */
  pages?: (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;
  /** The most that an OTLP request may hold, before and after decompression. */
  maxBodyBytes?: number;
}

export function createApp({ store, pages, maxBodyBytes = MAX_BODY_BYTES }: AppOptions) {
  const metrics = createMetrics(store);
  return new Hono<ApiEnv>()
    .use(...metrics.observers)
    .use(loopbackGuard)
    .post("/v1/traces", exportTraces(store, maxBodyBytes))
    .all("/v1/traces", (c) => wrongMethod(c, "POST"))
    .all("/v1/*", () => {
      throw new HttpError(404, "Belay takes traces only, at /v1/traces.");
    })
    .route("/metrics", metrics.routes)
    .route("/api", apiRoutes(store))
    .all("*", async (c) => {
      if (!pages) return notFound();
      await pages(c.env.incoming, c.env.outgoing);
      return RESPONSE_ALREADY_SENT;
    })
    .onError(errorResponse);
}
