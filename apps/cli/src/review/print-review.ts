import { json } from "node:stream/consumers";
import { MEETING_FORMAT, reviewWithMeetingSchema } from "@belay/insights";
import { reviewMarkdown } from "@belay/insights/markdown";
import { REVIEW_FORMAT } from "@belay/insights/review";
import { askApi } from "../export/download.ts";
import type { ServerOptions } from "../import/destination.ts";
import { findDestination } from "../import/find-destination.ts";
import { notBelay } from "../import/no-server.ts";

export interface ReviewOptions extends ServerOptions {
  week?: string;
  from?: string;
  to?: string;
  format: "markdown" | "json";
}

export async function printReview({ week, from, to, format, ...options }: ReviewOptions) {
  const server = await findDestination(options);
  const { url, project } = server;
  const response = await askApi(server, "review", { project, week, from, to });
  const body = await json(response).catch(() => undefined);
  const meeting = body instanceof Object && "meeting" in body ? body.meeting : undefined;
  if (isNewer(body, REVIEW_FORMAT) || isNewer(meeting, MEETING_FORMAT)) {
    throw new Error(`${url} runs a newer Belay, whose reviews this one cannot read. Upgrade it.`);
  }
  const review = reviewWithMeetingSchema.safeParse(body).data;
  if (!review) throw notBelay(url);
  console.log(
    format === "json" ? JSON.stringify(body, null, 2) : reviewMarkdown(review, { url }).trimEnd(),
  );
}

function isNewer(part: unknown, knownFormat: number): boolean {
  return part instanceof Object && "format" in part && Number(part.format) > knownFormat;
}
