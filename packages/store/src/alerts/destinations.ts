import { randomBytes, randomUUID } from "node:crypto";
import { ConflictError } from "../conflict-error.ts";
import { cleanText } from "../formats/text.ts";
import { oneOf } from "../formats/words.ts";
import type { Destination } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { getSettings } from "../settings.ts";
import { enqueue } from "./outbox.ts";
import {
  DESTINATION_KINDS,
  type DestinationView,
  type ItemKey,
  type Message,
  type NewDestination,
} from "./views.ts";
import { lastEndedWeek } from "./watch-review.ts";

const MAX_DESTINATIONS = 50;

export async function addDestination(
  context: QueryContext,
  project: string,
  input: NewDestination,
) {
  const { prisma, projects } = context;
  const projectId = await projects.idToWrite(project);
  if ((await prisma.destination.count({ where: { projectId } })) >= MAX_DESTINATIONS) {
    throw new ConflictError(
      `A project can have ${MAX_DESTINATIONS} destinations. Remove one first.`,
    );
  }
  const { timeZone } = await getSettings(context, { project });
  const { kind, url, alerts, review, handoffs, overdue } = input;
  const now = new Date();
  return prisma.destination.create({
    select: { id: true, secret: true },
    data: {
      projectId,
      id: randomUUID(),
      createdAt: now,
      leasedUntil: new Date(0),
      kind,
      name: cleanText(input.name),
      url,
      secret: kind === "webhook" ? `whsec_${randomBytes(32).toString("base64")}` : null,
      alerts,
      reviewedWeek: review ? lastEndedWeek(now.getTime(), timeZone) : null,
      handoffs: handoffs !== null,
      handoffQueues: handoffs?.queues.map((queue) => cleanText(queue)) ?? [],
      overdueMinutes: overdue?.afterMinutes,
      overdueQueues: overdue?.queues.map((queue) => cleanText(queue)) ?? [],
    },
  });
}

export async function listDestinations(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
) {
  const where = { projectId: await projects.idToRead(project) };
  const [rows, lines] = await Promise.all([
    prisma.destination.findMany({ where, orderBy: { createdAt: "asc" } }),
    prisma.delivery.groupBy({ where, by: "destinationId", _count: true }),
  ]);
  const waiting = new Map(lines.map((line) => [line.destinationId, line._count]));
  return { destinations: rows.map((row) => viewOf(row, waiting.get(row.id) ?? 0)) };
}

function viewOf(row: Destination, waiting: number): DestinationView {
  const { lastAt, lastType, overdueMinutes } = row;
  return {
    id: row.id,
    kind: oneOf(DESTINATION_KINDS, row.kind),
    name: row.name,
    maskedUrl: `${new URL(row.url).origin}/…`,
    alerts: row.alerts,
    review: row.reviewedWeek !== null,
    handoffs: row.handoffs ? { queues: row.handoffQueues } : null,
    overdue:
      overdueMinutes === null ? null : { queues: row.overdueQueues, afterMinutes: overdueMinutes },
    waiting,
    retryAt: row.retryAt?.toISOString() ?? null,
    lastDelivery:
      lastAt && lastType
        ? { at: lastAt.toISOString(), type: lastType, error: row.lastError }
        : null,
  };
}

export async function removeDestination(
  { prisma, projects }: QueryContext,
  { project, id }: ItemKey,
) {
  const projectId = await projects.idToRead(project);
  const where = { projectId, destinationId: id };
  const [{ count }] = await prisma.$transaction([
    prisma.destination.deleteMany({ where: { projectId, id } }),
    prisma.delivery.deleteMany({ where }),
    prisma.overdueNotice.deleteMany({ where }),
  ]);
  return count > 0 ? { id } : null;
}

/** It also ends a wait for a retry, since a person who has mended a receiver wants to know now. */
export async function testDestination(
  { prisma, projects }: QueryContext,
  { project, id }: ItemKey,
) {
  const key = { projectId: await projects.idToRead(project), id };
  const message: Message = {
    type: "test",
    title: "A test from Belay",
    lines: ["This destination works."],
    path: `/settings?${new URLSearchParams({ project })}`,
    details: {},
  };
  return prisma.$transaction(async (tx) => {
    const { count } = await tx.destination.updateMany({ where: key, data: { retryAt: null } });
    if (count === 0) return null;
    await enqueue(tx, [key], [message], Date.now());
    return { id };
  });
}
