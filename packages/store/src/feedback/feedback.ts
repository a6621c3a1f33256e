import { randomUUID } from "node:crypto";
import { cleanProse } from "../formats/prose.ts";
import { cleanText } from "../formats/text.ts";
import type { Feedback, PrismaClient } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import type { FeedbackView, NewFeedback } from "./views.ts";

/** Gives only the id: a sender that may not read must learn nothing of what an id already holds. */
export async function addFeedback(
  { prisma, projects }: QueryContext,
  { project, traceId, id = randomUUID(), success, comment, actor, at }: NewFeedback,
): Promise<Pick<FeedbackView, "id">> {
  const key = { projectId: await projects.idToWrite(project), traceId, id: cleanText(id) };
  const now = new Date();
  await prisma.feedback.createMany({
    data: {
      ...key,
      success,
      comment: comment ? cleanProse(comment) : null,
      actor: actor ? cleanText(actor) : null,
      // A clock that runs ahead must not outrank all the feedback that follows.
      at: at && at < now ? at : now,
    },
    skipDuplicates: true,
  });
  return { id: key.id };
}

export async function readFeedback(
  prisma: PrismaClient,
  where: { projectId: number; traceId: string },
): Promise<FeedbackView[]> {
  const orderBy = [{ at: "asc" } as const, { position: "asc" } as const];
  return (await prisma.feedback.findMany({ where, orderBy })).map(viewOf);
}

/** What the latest feedback on each trace says, by trace id as the database spells it. */
export async function latestVerdicts(
  prisma: PrismaClient,
  projectId: number,
  traceIds: string[],
): Promise<Map<string, boolean>> {
  const rows = await prisma.$queryRaw<{ traceId: string; success: boolean }[]>`
    SELECT DISTINCT ON ("traceId") "traceId", success FROM "Feedback"
    WHERE "projectId" = ${projectId} AND "traceId" = ANY(${traceIds}::uuid[])
    ORDER BY "traceId", at DESC, position DESC`;
  return new Map(rows.map(({ traceId, success }) => [traceId, success]));
}

function viewOf({ id, success, comment, actor, at }: Feedback): FeedbackView {
  return { id, success, comment, actor, at: at.toISOString() };
}
