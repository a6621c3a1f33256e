/**
 * A rebuild counts every trace into a second table while charts go on reading the first, and then
 * corrects the first. Each step commits with its place, so any process can take the next.
 */
import { randomInt } from "node:crypto";
import { forEachProject, type Steps } from "../background-job.ts";
import type { Database } from "../database/open-database.ts";
import type { Prisma, Rebuild } from "../generated/client.ts";
import type { Limits } from "../limits.ts";
import type { QueryContext } from "../queries/context.ts";
import { Admission } from "../rollups/admission.ts";
import { compactStep } from "../rollups/compact.ts";
import { BEFORE_ALL_TRACES } from "../traces/oldest-first.ts";
import type { RebuildView } from "../views.ts";
import { type Place, packPlace, unpackPlace } from "./place.ts";
import { type Advance, advance } from "./stages.ts";

export type Progress = Omit<RebuildView, "failure">;

const STATES: Record<Place["stage"], RebuildView["state"]> = {
  traces: "traces",
  strays: "traces",
  rollups: "rollups",
  clearing: "rollups",
  done: "done",
};

export async function getRebuild(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
): Promise<Progress | null> {
  const projectId = await projects.idToRead(project);
  const rebuild = await prisma.rebuild.findUnique({ where: { projectId } });
  return rebuild && viewOf(rebuild);
}

export async function startRebuild(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
): Promise<Progress | null> {
  const projectId = await projects.idToRead(project);
  const totalTraces = await prisma.agentTrace.count({ where: { projectId } });
  return prisma.$transaction(async (tx) => {
    // The project's row, as a lock against a second start.
    const [found] = await tx.$queryRaw<unknown[]>`
      SELECT id FROM "Project" WHERE id = ${projectId} FOR UPDATE`;
    if (!found) return null;
    const latest = await tx.rebuild.findUnique({ where: { projectId } });
    if (latest && !latest.finishedAt) return viewOf(latest);

    // Writes that are under way end first, and later ones see the rebuild. They wait meanwhile.
    await tx.$executeRaw`SET LOCAL lock_timeout = '5s'`;
    await tx.$executeRaw`LOCK TABLE "AgentTrace" IN SHARE MODE`;
    const fresh = {
      projectId,
      id: randomInt(1, 2 ** 31),
      startedAt: new Date(),
      finishedAt: null,
      totalTraces,
      traces: 0,
      repairedRollups: 0,
      unreadableChunks: 0,
      place: packPlace({ stage: "traces", ...BEFORE_ALL_TRACES }),
    };
    await tx.project.update({ where: { id: projectId }, data: { rebuildId: fresh.id } });
    return viewOf(await tx.rebuild.upsert({ where: { projectId }, create: fresh, update: fresh }));
  });
}

/** Takes every unfinished rebuild to its end. */
export async function* continueRebuilds(database: Database, limits: Limits): Steps {
  const { prisma } = database;
  const unfinished = await prisma.rebuild.findMany({ where: { finishedAt: null } });
  yield* forEachProject(
    unfinished.map(({ projectId }) => projectId),
    async function* (projectId) {
      // Its own, since a writer's remembers admissions that the database may have lost.
      const admission = new Admission(limits.seriesPerDay);
      for (;;) {
        database.ensureRoomToWrite();
        const step = await prisma.$transaction((tx) => takeStep(tx, projectId, admission));
        step.admitted?.remember();
        if (step.awaitsCompaction) await compactStep(prisma);
        yield;
        if (step.place.stage === "done") return;
      }
    },
  );
}

async function takeStep(
  tx: Prisma.TransactionClient,
  projectId: number,
  admission: Admission,
): Promise<Advance> {
  const [rebuild] = await tx.$queryRaw<Rebuild[]>`
    SELECT * FROM "Rebuild" WHERE "projectId" = ${projectId} AND "finishedAt" IS NULL FOR UPDATE`;
  if (!rebuild) return { place: { stage: "done" } };
  const step = await advance({ tx, rebuild, admission }, unpackPlace(rebuild.place));
  await tx.rebuild.update({
    where: { projectId },
    data: {
      place: packPlace(step.place),
      finishedAt: step.place.stage === "done" ? new Date() : null,
      traces: rebuild.traces + (step.traces ?? 0),
      unreadableChunks: rebuild.unreadableChunks + (step.unreadableChunks ?? 0),
      repairedRollups: rebuild.repairedRollups + (step.repairedRollups ?? 0),
    },
  });
  return step;
}

function viewOf({ projectId, id, place, startedAt, finishedAt, ...counts }: Rebuild): Progress {
  return {
    state: STATES[unpackPlace(place).stage],
    startedAt: startedAt.toISOString(),
    finishedAt: finishedAt?.toISOString() ?? null,
    ...counts,
  };
}
