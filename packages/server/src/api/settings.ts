import type { Store } from "@belay/store";
import { MAX_RETENTION_DAYS, type ProjectSettings } from "@belay/store/views";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { projectParams, settingsInput } from "../params.ts";
import { type Api, answers, projectToWrite, writes } from "./declare.ts";
import { limitBody } from "./limit-body.ts";

const NOT_DAYS = `must be a whole number of days from 1 to ${MAX_RETENTION_DAYS}, or null for ever`;
const days = z.int(NOT_DAYS).min(1, NOT_DAYS).max(MAX_RETENTION_DAYS, NOT_DAYS).nullable();

const changes = settingsInput.extend({
  traceRetentionDays: days.optional(),
  rollupRetentionDays: days.optional(),
});

const settings = z.object({
  timeZone: z.string(),
  traceRetentionDays: days,
  rollupRetentionDays: days,
  tracesFrom: z.iso.datetime().nullable(),
  rollupsFrom: z.iso.datetime().nullable(),
}) satisfies z.ZodType<ProjectSettings>;

export function settingsRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "getSettings",
      method: "get",
      path: "/v1/settings",
      middleware: allow("read"),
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
      middleware: [allow("admin"), limitBody()],
      request: writes(changes),
      responses: answers("All of its settings, with those that were given changed.", settings),
    },
    async (c) => c.json(await store.updateSettings(projectToWrite(c), c.req.valid("json")), 200),
  );
}
