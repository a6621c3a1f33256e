import type { Scope } from "../lists/scope.ts";
import { firstDayWithin } from "../write/terms.ts";

/** The first days to keep. Read them for each step, so that a longer period stops the next. */
export async function readHorizons({ prisma, projectId }: Scope) {
  const project = await prisma.project.findUniqueOrThrow({ where: { id: projectId } });
  return {
    traces: firstDayWithin(project.traceRetentionDays),
    rollups: firstDayWithin(project.rollupRetentionDays),
    rollupsFromDay: project.rollupsFromDay,
  };
}

/**
 * Commit this before deleting anything beneath it. Watermarks rise only as far as there is
 * something to delete, so a period that is lengthened again refuses no more than it must.
 */
export async function raiseWatermarks(
  { prisma, projectId }: Scope,
  { traces, rollups = 0 }: { traces: number; rollups?: number },
): Promise<void> {
  await prisma.$executeRaw`
    UPDATE "Project" SET "tracesFromDay" = greatest("tracesFromDay", ${traces}),
      "rollupsFromDay" = greatest("rollupsFromDay", ${rollups})
    WHERE id = ${projectId} AND ("tracesFromDay" < ${traces} OR "rollupsFromDay" < ${rollups})`;
}
