import { forEachProject, type Steps } from "../background-job.ts";
import type { PrismaClient } from "../generated/client.ts";
import { expireFeedback, expireHandoffs } from "./expire-entries.ts";
import { expireRollups } from "./expire-rollups.ts";
import { expireTraces } from "./expire-traces.ts";

/** Deletes all that has outlived its project's periods. Any number of processes may do so at once. */
export async function* expire(prisma: PrismaClient): Steps {
  const projects = await prisma.project.findMany({
    where: { OR: [{ traceRetentionDays: { not: null } }, { rollupsFromDay: { gt: 0 } }] },
    select: { id: true },
  });
  yield* forEachProject(
    projects.map(({ id }) => id),
    async function* (projectId) {
      for (const part of [expireTraces, expireFeedback, expireHandoffs, expireRollups]) {
        yield* part({ prisma, projectId });
      }
    },
  );
}
