import { periodsOf, type Review, writeReview } from "@belay/insights";
import { getHandoffQueues } from "../handoffs/count-handoffs.ts";
import { getContracts } from "../policies/get-contracts.ts";
import type { QueryContext } from "../queries/context.ts";
import { getSettings } from "../settings.ts";
import type { ProjectSettings } from "../views.ts";
import { readAgents } from "./read-agents.ts";
import { readErrors } from "./read-errors.ts";
import { readHandoffs } from "./read-handoffs.ts";
import { toolFactsOf } from "./read-tools.ts";
import { readUsage } from "./read-usage.ts";
import { reviewSource } from "./source.ts";
import type { ReviewQuery } from "./views.ts";

export async function getReview(context: QueryContext, query: ReviewQuery): Promise<Review> {
  return reviewUnder(await getSettings(context, query), context, query);
}

export async function reviewUnder(
  { timeZone, tracesFrom, rollupsFrom }: ProjectSettings,
  context: QueryContext,
  query: ReviewQuery,
): Promise<Review> {
  const { project, now = new Date() } = query;
  const nowMs = now.getTime();
  const scope = { prisma: context.prisma, projectId: await context.projects.idToRead(project) };
  const periods = periodsOf(query, timeZone, nowMs);
  const expiry = { tracesFromMs: msOf(tracesFrom), sumsFromMs: msOf(rollupsFrom) };

  // These are asked for together with the review's own first reads, whose statements they share.
  const usage = readUsage(scope, periods);
  const contracts = getContracts(context, query).then(({ contracts }) => contracts);
  const facts = Promise.all([
    Promise.all([usage, contracts]).then((both) => toolFactsOf(...both)),
    readAgents(scope, periods.after, usage, contracts),
    readErrors(scope, periods),
    getHandoffQueues(context, query).then(({ queues }) => readHandoffs(scope, queues, nowMs)),
  ]).then(([tools, agents, errors, handoffs]) => ({ tools, agents, errors, handoffs }));
  return writeReview(reviewSource(scope), facts, { project, timeZone, nowMs, periods, expiry });
}

const msOf = (watermark: string | null) => (watermark ? Date.parse(watermark) : -Infinity);
