import type { Store } from "@belay/store";
import { Hono } from "hono";
import { createAccess } from "./access/access.ts";
import { allow, permissionsOf } from "./access/allow.ts";
import { crossSiteGuard } from "./access/cross-site-guard.ts";
import type { AccessOptions } from "./access/options.ts";
import { type Pages, pageGate } from "./access/page-gate.ts";
import { apiRoutes } from "./api/api-routes.ts";
import type { ApiEnv } from "./api/declare.ts";
import { errorResponse } from "./error-response.ts";
import { HttpError, wrongMethod } from "./http-error.ts";
import { loopbackGuard } from "./loopback-guard.ts";
import { createMetrics } from "./metrics/create-metrics.ts";
import { exportTraces, MAX_BODY_BYTES } from "./otlp/export-traces.ts";

export interface AppOptions extends AccessOptions {
  store: Store;
  /** Answers every request that is not for OTLP, the API or the metrics. */
  pages?: Pages;
  /** The most that an OTLP request may hold, before and after decompression. */
  maxBodyBytes?: number;
}

export function createApp({ store, pages, maxBodyBytes = MAX_BODY_BYTES, ...options }: AppOptions) {
  const metrics = createMetrics(store);
  const access = createAccess(store, options);
  const app = new Hono<ApiEnv>()
    .use(...metrics.observers)
    .use((c, next) => {
      c.set("access", access);
      return access.login ? next() : loopbackGuard(c, next);
    })
    .use(crossSiteGuard)
    .post("/v1/traces", allow("send"), exportTraces(store, maxBodyBytes))
    .all("/v1/traces", allow("known"), (c) => wrongMethod(c, "POST"))
    .all("/v1/*", allow("known"), () => {
      throw new HttpError(404, "Belay takes traces only, at /v1/traces.");
    })
    .route("/metrics", metrics.routes)
    .route("/api", apiRoutes(store))
    // The gate sends a stranger to the login page, where the API would answer 401.
    .all("*", allow("anyone"), pageGate(store, pages))
    .onError(errorResponse);
  // A route that does not say who may call it stops the server from starting.
  permissionsOf(app.routes);
  return app;
}
