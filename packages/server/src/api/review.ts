import { reviewWithMeetingSchema } from "@belay/insights";
import { reviewMarkdown } from "@belay/insights/markdown";
import type { Store } from "@belay/store";
import type { MeetingQuery } from "@belay/store/views";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { meetingParams } from "../meeting-params.ts";
import { type Api, answers, found } from "./declare.ts";

export function reviewRoutes(api: Api, store: Store): void {
  const read = async (query: MeetingQuery) =>
    found(
      await store.getReviewWithMeeting(query),
      query.project,
      `version ${query.version} of that review`,
    );
  const responses = answers(
    "A week or another period, against the one before. Of a finalised week, its snapshot.",
    reviewWithMeetingSchema,
  );
  api.openapi(
    {
      operationId: "getReview",
      method: "get",
      path: "/v1/review",
      middleware: allow("read"),
      request: { query: meetingParams },
      responses,
    },
    async (c) => c.json(await read(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "exportReview",
      method: "get",
      path: "/v1/review/markdown",
      middleware: allow("read"),
      request: { query: meetingParams },
      responses: {
        ...responses,
        200: {
          description: "The same as a file, with its notes and action items.",
          content: { "text/markdown": { schema: z.string() } },
        },
      },
    },
    async (c) => {
      const review = await read(c.req.valid("query"));
      const name = `review-${review.project}-${review.week ?? review.from.slice(0, 10)}.md`;
      const url = c.var.access.publicUrl ?? new URL(c.req.url).origin;
      return c.body(reviewMarkdown(review, { url }), 200, {
        "content-type": "text/markdown; charset=utf-8",
        "content-disposition": `attachment; filename="${name}"`,
      });
    },
  );
}
