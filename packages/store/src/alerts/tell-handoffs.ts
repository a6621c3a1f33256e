import { pathOf } from "@belay/insights";
import type { Destination, Handoff, Prisma, PrismaClient } from "../generated/client.ts";
import { summaryOf } from "../handoffs/handoff-rows.ts";
import type { QueryContext } from "../queries/context.ts";
import { MS_PER_MINUTE } from "../rollups/tiers.ts";
import { enqueue, NOT_DEMO, type WatchedProject } from "./outbox.ts";
import type { Message } from "./views.ts";

const OVERDUE_AT_ONCE = 500;

/** Within the transaction that opens them. */
export async function tellOpened(
  tx: Prisma.TransactionClient,
  projectId: number,
  opened: readonly Handoff[],
): Promise<void> {
  const destinations = await tx.destination.findMany({ where: { projectId, handoffs: true } });
  if (destinations.length === 0) return;
  const project = await tx.project.findFirst({ where: { id: projectId, ...NOT_DEMO } });
  if (!project) return;
  for (const destination of destinations) {
    const queues = destination.handoffQueues;
    const messages = opened
      .filter(
        ({ state, queue }) =>
          state !== "resolved" && (queues.length === 0 || queues.includes(queue)),
      )
      .map((handoff) => messageOf("handoff.opened", handoff, project.name));
    await enqueue(tx, [destination], messages, Date.now());
  }
}

export async function watchOverdue(
  { prisma }: QueryContext,
  project: WatchedProject,
  { nowMs }: { nowMs: number },
): Promise<void> {
  const projectId = project.id;
  const where = { projectId, overdueMinutes: { not: null } };
  for (const destination of await prisma.destination.findMany({ where })) {
    const overdue = await findOverdue(prisma, destination, nowMs);
    if (overdue.length === 0) continue;
    await prisma.$transaction(async (tx) => {
      const noticed = await tx.overdueNotice.createManyAndReturn({
        data: overdue.map(({ id }) => ({
          projectId,
          destinationId: destination.id,
          handoffId: id,
        })),
        skipDuplicates: true,
      });
      const ours = new Set(noticed.map(({ handoffId }) => handoffId));
      const messages = overdue
        .filter(({ id }) => ours.has(id))
        .map((handoff) => messageOf("handoff.overdue", handoff, project.name));
      await enqueue(tx, [destination], messages, nowMs);
    });
  }
}

/** Not those that were overdue before the destination was added. A call may be handed off late. */
function findOverdue(prisma: PrismaClient, destination: Destination, nowMs: number) {
  const { projectId, id, createdAt, overdueQueues } = destination;
  const ageMs = (destination.overdueMinutes ?? 0) * MS_PER_MINUTE;
  return prisma.$queryRaw<Handoff[]>`
    SELECT * FROM "Handoff" AS h
    WHERE "projectId" = ${projectId} AND state IN ('open', 'claimed')
      AND "createdAt" <= ${new Date(nowMs - ageMs)}
      AND (${overdueQueues.length === 0} OR queue = ANY(${overdueQueues}::text[]))
      AND ("createdAt" > ${new Date(createdAt.getTime() - ageMs)} OR EXISTS (
        SELECT FROM "HandoffEvent" WHERE "projectId" = ${projectId} AND "handoffId" = h.id
          AND kind = 'opened' AND at > ${createdAt}))
      AND NOT EXISTS (
        SELECT FROM "OverdueNotice"
        WHERE "projectId" = ${projectId} AND "destinationId" = ${id}::uuid AND "handoffId" = h.id)
    ORDER BY "createdAt", id LIMIT ${OVERDUE_AT_ONCE}`;
}

/** The arguments and the user's request stay in Belay. */
function messageOf(
  type: "handoff.opened" | "handoff.overdue",
  row: Handoff,
  project: string,
): Message {
  const { id, tool, queue, agent, state, outcome, claimedBy, createdAt, failure } = summaryOf(row);
  const lines = [
    outcome === "unknown" && "Nobody knows whether the call took effect.",
    failure?.message,
    claimedBy && `${claimedBy} has claimed it.`,
  ];
  return {
    type,
    title: `${type === "handoff.opened" ? "New" : "Overdue"} handoff in ${queue}: ${tool}`,
    lines: lines.flatMap((line) => line || []),
    path: pathOf({ page: "handoffs", name: id, params: {} }, project),
    details: { handoff: { id, tool, queue, agent, state, outcome, claimedBy, createdAt, failure } },
  };
}
