import type { Store } from "@belay/store";
import type { ProjectSettings } from "@belay/store/views";
import { z } from "zod";
import { projectParams, settingsInput } from "../params.ts";
import { type Api, answers, limitBody, projectToWrite, writes } from "./declare.ts";

const settings = z.object({ timeZone: z.string() }) satisfies z.ZodType<ProjectSettings>;

export function settingsRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "getSettings",
      method: "get",
      path: "/v1/settings",
      request: { query: projectParams },
      responses: answers("The project's settings.", settings),
    },
    async (c) => c.json(await store.getSettings(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "updateSettings",
      method: "patch",
      path: "/v1/settings",
      middleware: limitBody(),
      request: writes(settingsInput),
      responses: answers("All of its settings, with those that were given changed.", settings),
    },
    async (c) => c.json(await store.updateSettings(projectToWrite(c), c.req.valid("json")), 200),
  );
}
