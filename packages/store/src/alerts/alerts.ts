/** An alert's two changes. Each succeeds in one process only, and queues its messages as it does. */
import { randomUUID } from "node:crypto";
import { pathOf } from "@belay/insights";
import { OBJECTIVE_KINDS } from "@belay/insights/objectives";
import { oneOf } from "../formats/words.ts";
import type { Alert, Prisma, PrismaClient } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { enqueue } from "./outbox.ts";
import { ALERT_ENDINGS, type AlertView } from "./views.ts";

const HISTORY = 100;
const MARGIN_MS = 6 * 3_600_000;

const ENDED = { recovered: "Recovered", removed: "Closed", retired: "Closed" };

type NewAlert = Pick<
  Alert,
  "projectId" | "source" | "objectiveId" | "kind" | "name" | "title" | "reason"
>;

export interface Occasion {
  project: string;
  nowMs: number;
}

/** The latest alert of each source. */
export async function latestAlerts(prisma: PrismaClient, projectId: number) {
  const rows = await prisma.$queryRaw<Alert[]>`
    SELECT DISTINCT ON (source) * FROM "Alert" WHERE "projectId" = ${projectId}
    ORDER BY source DESC, sequence DESC`;
  return new Map(rows.map((row) => [row.source, row]));
}

export async function fire(
  tx: Prisma.TransactionClient,
  alert: NewAlert,
  previous: Alert | undefined,
  { project, nowMs }: Occasion,
): Promise<void> {
  const sequence = (previous?.sequence ?? 0) + 1;
  const [fired] = await tx.alert.createManyAndReturn({
    data: { ...alert, sequence, id: randomUUID(), firedAt: new Date(nowMs) },
    skipDuplicates: true,
  });
  if (!fired) return;
  const { path, ...view } = viewOf(fired, project);
  const title = `Alert: ${view.title}`;
  const message = { title, lines: [view.reason], path, details: { alert: view } };
  await enqueue(tx, await listeners(tx, fired), [{ type: "alert.fired", ...message }], nowMs);
}

export async function end(
  tx: Prisma.TransactionClient,
  where: Pick<Alert, "projectId" | "source"> & { sequence?: number },
  { ending, reason }: { ending: keyof typeof ENDED; reason: string },
  { project, nowMs }: Occasion,
): Promise<void> {
  const { projectId, source, sequence = null } = where;
  const [ended] = await tx.$queryRaw<Alert[]>`
    UPDATE "Alert" SET "endedAt" = ${new Date(nowMs)}, ending = ${ending}
    WHERE "projectId" = ${projectId} AND source = ${source} AND "endedAt" IS NULL
      AND sequence = coalesce(${sequence}::int, sequence)
    RETURNING *`;
  if (!ended) return;
  const { path, ...view } = viewOf(ended, project);
  const title = `${ENDED[ending]}: ${view.title}`;
  const message = { title, lines: [reason], path, details: { alert: view } };
  await enqueue(tx, await listeners(tx, ended), [{ type: "alert.resolved", ...message }], nowMs);
}

/** A destination that never heard of an alert is not told of its end. */
function listeners(tx: Prisma.TransactionClient, { projectId, firedAt, endedAt }: Alert) {
  const createdAt = endedAt ? { lte: firedAt } : undefined;
  return tx.destination.findMany({ where: { projectId, alerts: true, createdAt } });
}

export async function listAlerts(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
) {
  const projectId = await projects.idToRead(project);
  const orderBy = { firedAt: "desc" } as const;
  const [firing, ended] = await Promise.all([
    prisma.alert.findMany({ where: { projectId, endedAt: null }, orderBy }),
    prisma.alert.findMany({ where: { projectId, endedAt: { not: null } }, orderBy, take: HISTORY }),
  ]);
  return { alerts: [...firing, ...ended].map((row) => viewOf(row, project)) };
}

function viewOf(row: Alert, project: string): AlertView {
  const { id, objectiveId, name, title, reason, firedAt, endedAt } = row;
  const kind = oneOf(OBJECTIVE_KINDS, row.kind);
  const params = {
    from: new Date(firedAt.getTime() - MARGIN_MS).toISOString(),
    to: new Date(endedAt?.getTime() ?? firedAt.getTime() + MARGIN_MS).toISOString(),
  };
  return {
    id,
    objectiveId,
    kind,
    name,
    title,
    reason,
    firedAt: firedAt.toISOString(),
    endedAt: endedAt?.toISOString() ?? null,
    ending: row.ending === null ? null : oneOf(ALERT_ENDINGS, row.ending),
    path: pathOf({ page: kind, name, params }, project),
  };
}
