import { MS_PER_MINUTE, midnightOf } from "../rollups/tiers.ts";
import type { ProjectView } from "../views.ts";
import type { QueryContext } from "./context.ts";

export async function listProjects({ prisma }: QueryContext): Promise<ProjectView[]> {
  const projects = await prisma.project.findMany({ orderBy: { name: "asc" } });
  return Promise.all(
    projects.map(async ({ id, name, tracesFromDay }) => {
      const [times] = await prisma.$queryRaw<{ first: Date | null; last: Date | null }[]>`
        SELECT min("startedAt") AS first, max("startedAt") AS last
        FROM "AgentTrace" WHERE "projectId" = ${id}`;
      const instants = [times?.first, times?.last].flatMap((at) => at?.getTime() ?? []);
      if (tracesFromDay > 0) instants.push(...(await expiredExtent(prisma, id, tracesFromDay)));
      const at = (choose: typeof Math.min) =>
        instants.length > 0 ? new Date(choose(...instants)).toISOString() : null;
      return { name, firstTraceAt: at(Math.min), lastTraceAt: at(Math.max) };
    }),
  );
}

/** The first and last minutes of the days that have lost their traces but kept their charts. */
async function expiredExtent(prisma: QueryContext["prisma"], projectId: number, toDay: number) {
  const [days] = await prisma.$queryRaw<{ first: number | null; last: number | null }[]>`
    SELECT min(day) AS first, max(day) AS last FROM "SeriesDay"
    WHERE "projectId" = ${projectId} AND day < ${toDay}`;
  if (!days || days.first === null || days.last === null) return [];
  return [midnightOf(days.first).getTime(), midnightOf(days.last + 1).getTime() - MS_PER_MINUTE];
}
