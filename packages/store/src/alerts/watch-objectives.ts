import { describeObjective, reasonToFire, reasonToRecover } from "@belay/insights/objectives";
import type { QueryContext } from "../queries/context.ts";
import { end, fire, latestAlerts } from "./alerts.ts";
import type { WatchedProject } from "./outbox.ts";
import { readObjective } from "./read-objective.ts";

export async function watchObjectives(
  { prisma }: QueryContext,
  project: WatchedProject,
  { nowMs }: { nowMs: number },
): Promise<void> {
  const rows = await prisma.objective.findMany({ where: { projectId: project.id } });
  if (rows.length === 0) return;
  const alerts = await latestAlerts(prisma, project.id);
  const occasion = { project: project.name, nowMs };
  for (const row of rows) {
    const { projectId, id, kind, name } = row;
    const latest = alerts.get(id);
    const reading = await readObjective(prisma, row, nowMs, latest);
    const isFiring = latest !== undefined && !latest.endedAt;
    const reason = isFiring ? reasonToRecover(reading) : reasonToFire(reading);
    if (!reason) continue;
    await prisma.$transaction(async (tx) => {
      if (isFiring) return end(tx, latest, { ending: "recovered", reason }, occasion);
      // Nothing would end the alert of an objective that is being removed.
      const kept = await tx.$executeRaw`
        SELECT FROM "Objective" WHERE "projectId" = ${projectId} AND id = ${id} FOR SHARE`;
      if (kept === 0) return;
      const title = `Error budget burn on ${name} (${describeObjective(reading.objective)})`;
      const alert = { projectId, source: id, objectiveId: id, kind, name, title, reason };
      await fire(tx, alert, latest, occasion);
    });
  }
}
