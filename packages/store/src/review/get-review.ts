import { periodsOf, type Review, writeReview } from "@belay/insights";
import { getHandoffQueues } from "../handoffs/count-handoffs.ts";
import { getContracts } from "../policies/get-contracts.ts";
import type { QueryContext } from "../queries/context.ts";
import { getSettings } from "../settings.ts";
import { readAgents } from "./read-agents.ts";
import { readErrors } from "./read-errors.ts";
import { readHandoffs } from "./read-handoffs.ts";
import { toolFactsOf } from "./read-tools.ts";
import { readUsage } from "./read-usage.ts";
import { reviewSource } from "./source.ts";
import type { ReviewQuery } from "./views.ts";

export async function getReview(context: QueryContext, query: ReviewQuery): Promise<Review> {
  const { project, now = new Date() } = query;
  const nowMs = now.getTime();
  const scope = { prisma: context.prisma, projectId: await context.projects.idToRead(project) };
  const [{ timeZone, tracesFrom, rollupsFrom }, { contracts }, { queues }] = await Promise.all([
    getSettings(context, query),
    getContracts(context, query),
    getHandoffQueues(context, query),
  ]);
  const periods = periodsOf(query, timeZone, nowMs);
  const reading = readUsage(scope, periods);
  const [usage, agents, errors, handoffs] = await Promise.all([
    reading,
    readAgents(scope, periods.after, reading, contracts),
    readErrors(scope, periods),
    readHandoffs(scope, queues, nowMs),
  ]);
  const facts = { tools: toolFactsOf(usage, contracts), agents, errors, handoffs };
  const expiry = { tracesFromMs: msOf(tracesFrom), sumsFromMs: msOf(rollupsFrom) };
  return writeReview(reviewSource(scope), facts, { project, timeZone, nowMs, periods, expiry });
}

const msOf = (watermark: string | null) => (watermark ? Date.parse(watermark) : -Infinity);
