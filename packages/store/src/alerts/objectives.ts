import { hash } from "node:crypto";
import { describeObjective, type Objective, standingOf } from "@belay/insights/objectives";
import { ConflictError } from "../conflict-error.ts";
import { cleanText } from "../formats/text.ts";
import type { QueryContext } from "../queries/context.ts";
import { end, latestAlerts } from "./alerts.ts";
import { readObjective } from "./read-objective.ts";
import type { ItemKey, ObjectiveView } from "./views.ts";

const MAX_OBJECTIVES = 200;

export async function addObjective(
  { prisma, projects }: QueryContext,
  project: string,
  objective: Objective,
) {
  const projectId = await projects.idToWrite(project);
  const { kind, metric, target, thresholdMs } = objective;
  const fields = { kind, name: cleanText(objective.name), metric, target, thresholdMs };
  const id = hash("sha256", JSON.stringify(fields)).slice(0, 16);
  if ((await prisma.objective.count({ where: { projectId, id: { not: id } } })) >= MAX_OBJECTIVES) {
    throw new ConflictError(`A project can have ${MAX_OBJECTIVES} objectives. Remove one first.`);
  }
  await prisma.objective.createMany({ data: { projectId, id, ...fields }, skipDuplicates: true });
  return { id };
}

export async function removeObjective(
  { prisma, projects }: QueryContext,
  { project, id }: ItemKey,
) {
  const projectId = await projects.idToRead(project);
  return prisma.$transaction(async (tx) => {
    const { count } = await tx.objective.deleteMany({ where: { projectId, id } });
    if (count === 0) return null;
    const why = { ending: "removed", reason: "The objective was removed." } as const;
    await end(tx, { projectId, source: id }, why, { project, nowMs: Date.now() });
    return { id };
  });
}

export async function listObjectives(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
) {
  const projectId = await projects.idToRead(project);
  const [rows, alerts] = await Promise.all([
    prisma.objective.findMany({
      where: { projectId },
      orderBy: [{ name: "asc" }, { metric: "desc" }, { id: "asc" }],
    }),
    latestAlerts(prisma, projectId),
  ]);
  const nowMs = Date.now();
  const objectives: ObjectiveView[] = [];
  for (const row of rows) {
    const reading = await readObjective(prisma, row, nowMs);
    const alert = alerts.get(row.id);
    objectives.push({
      id: row.id,
      ...reading.objective,
      description: describeObjective(reading.objective),
      ...standingOf(reading),
      firingSince: alert && !alert.endedAt ? alert.firedAt.toISOString() : null,
    });
  }
  return { objectives };
}
