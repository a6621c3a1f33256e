import type { QueryContext } from "../queries/context.ts";
import { UNRESOLVED } from "./handoff-rows.ts";
import { QUEUED } from "./list-retries.ts";
import type { HandoffQueues, QueueFigures } from "./views.ts";

export async function countUnresolvedHandoffs(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
): Promise<number> {
  return prisma.handoff.count({
    where: { projectId: await projects.idToRead(project), state: UNRESOLVED },
  });
}

export async function getHandoffQueues(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
): Promise<HandoffQueues> {
  const projectId = await projects.idToRead(project);
  const [rows, queuedRetries] = await Promise.all([
    prisma.$queryRaw<(Omit<QueueFigures, "oldestAt"> & { oldest: Date })[]>`
      SELECT queue, min("createdAt") AS oldest,
        count(*) FILTER (WHERE state = 'open')::int AS open,
        count(*) FILTER (WHERE state = 'claimed')::int AS claimed
      FROM "Handoff" WHERE "projectId" = ${projectId} AND state IN ('open', 'claimed')
      GROUP BY queue ORDER BY queue`,
    prisma.journalEntry.count({ where: { projectId, ...QUEUED } }),
  ]);
  const queues = rows.map(({ oldest, ...row }) => ({ ...row, oldestAt: oldest.toISOString() }));
  return { queues, queuedRetries };
}
