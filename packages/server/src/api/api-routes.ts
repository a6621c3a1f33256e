import type { Store } from "@belay/store";
import { OpenAPIHono } from "@hono/zod-openapi";
import { allow } from "../access/allow.ts";
import { HttpError, notFound, wrongMethod } from "../http-error.ts";
import { describeFaults } from "../parse-input.ts";
import { agentRoutes } from "./agents.ts";
import { alertRoutes } from "./alerts.ts";
import { backupRoutes } from "./backup.ts";
import type { Api, ApiEnv } from "./declare.ts";
import { exportRoutes } from "./export-file.ts";
import { figureRoutes } from "./figures.ts";
import { handoffRoutes } from "./handoffs.ts";
import { housekeepingRoutes } from "./housekeeping.ts";
import { importRoutes } from "./import-file.ts";
import { journalRoutes } from "./journal.ts";
import { keyRoutes } from "./keys.ts";
import { listRoutes } from "./lists.ts";
import { loginRoutes } from "./login.ts";
import { oidcRoutes } from "./login-oidc.ts";
import { meetingRoutes } from "./meeting.ts";
import { policyRoutes } from "./policies.ts";
import { projectRoutes } from "./projects.ts";
import { reviewRoutes } from "./review.ts";
import { settingsRoutes } from "./settings.ts";
import { toolRoutes } from "./tools.ts";
import { traceRoutes } from "./traces.ts";
import { tuningRoutes } from "./tuning.ts";
import { userRoutes } from "./users.ts";

const RESOURCES = [
  loginRoutes,
  oidcRoutes,
  userRoutes,
  keyRoutes,
  projectRoutes,
  figureRoutes,
  toolRoutes,
  tuningRoutes,
  agentRoutes,
  // Before /traces/{id}, which would take /traces/count for a trace.
  listRoutes,
  traceRoutes,
  handoffRoutes,
  journalRoutes,
  policyRoutes,
  reviewRoutes,
  meetingRoutes,
  settingsRoutes,
  alertRoutes,
  importRoutes,
  exportRoutes,
  housekeepingRoutes,
  backupRoutes,
];

/** Everything under /api. Each route of /v1 is declared with the schemas that validate and document it. */
export function apiRoutes(store: Store): Api {
  const api = new OpenAPIHono<ApiEnv>({
    defaultHook(result) {
      if (!result.success) throw new HttpError(400, describeFaults(result.error, "body"));
    },
  });
  api.use((c, next) => {
    c.header("cache-control", "no-store");
    return next();
  });
  api.get("/health", allow("anyone"), async (c) => {
    await store.ping();
    return c.json({ status: "ok" });
  });
  for (const declare of RESOURCES) declare(api, store);
  api.get("/v1/openapi.json", allow("known"), (c) =>
    c.json(
      api.getOpenAPI31Document({
        openapi: "3.1.0",
        info: { title: "Belay", version: "1" },
        servers: [{ url: "/api" }],
      }),
    ),
  );
  refuseTheRest(api);
  return api;
}

function refuseTheRest(api: Api): void {
  const routes = api.routes.filter(({ method }) => method !== "ALL");
  for (const path of new Set(routes.map((route) => route.path))) {
    const methods = routes
      .filter((route) => route.path === path)
      .map(({ method }) => (method === "GET" ? "GET, HEAD" : method));
    api.all(path, allow("known"), (c) => wrongMethod(c, [...new Set(methods)].join(", ")));
  }
  api.all("*", allow("known"), notFound);
}
