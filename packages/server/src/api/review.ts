import { reviewSchema } from "@belay/insights/review";
import type { Store } from "@belay/store";
import { reviewParams } from "../review-params.ts";
import { type Api, answers } from "./declare.ts";

export function reviewRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "getReview",
      method: "get",
      path: "/v1/review",
      request: { query: reviewParams },
      responses: answers("A week or another period, against the one before.", reviewSchema),
    },
    async (c) => c.json(await store.getReview(c.req.valid("query")), 200),
  );
}
