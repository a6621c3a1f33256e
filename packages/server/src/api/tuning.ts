import { BadSettingsError, prediction, recommendation } from "@belay/insights/tuner";
import type { Store } from "@belay/store";
import { type AsJson, TUNING_STATES, type TuningView } from "@belay/store/views";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { HttpError } from "../http-error.ts";
import { nameParam } from "../params.ts";
import { settingsIn, tuningParams } from "../tuner-params.ts";
import { withClosedRange } from "./closed-range.ts";
import { type Api, answers } from "./declare.ts";
import { count, echoedRange, instant, textOrNull } from "./schemas/common.ts";
import { policyDocument } from "./schemas/policies.ts";

const tuning = echoedRange.extend({
  state: z.enum(TUNING_STATES).describe("There is a prediction only if it is `ready`."),
  calls: count,
  sampledCalls: count,
  policies: z.array(
    z.object({ hash: z.string(), version: z.string(), share: z.number(), lastSeenAt: instant }),
  ),
  policy: textOrNull,
  document: policyDocument.nullable(),
  prediction: prediction.nullable(),
  recommendations: z.array(recommendation).nullable(),
}) satisfies z.ZodType<AsJson<TuningView>>;

export function tuningRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "getTuning",
      method: "get",
      path: "/v1/tools/{name}/tuning",
      middleware: allow("read"),
      request: { params: z.object({ name: nameParam }), query: tuningParams },
      responses: answers("Recorded calls, replayed under other settings.", tuning),
    },
    async (c) => {
      const params = await withClosedRange(store, c.req.valid("query"));
      const query = { ...params, tool: c.req.valid("param").name, settings: settingsIn(params) };
      try {
        return c.json(await store.getTuning(query), 200);
      } catch (error) {
        throw error instanceof BadSettingsError ? new HttpError(400, error.message) : error;
      }
    },
  );
}
