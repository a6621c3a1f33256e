import type { ProjectView } from "../views.ts";
import type { QueryContext } from "./context.ts";

export async function listProjects({ prisma }: QueryContext): Promise<ProjectView[]> {
  const projects = await prisma.project.findMany({ orderBy: { name: "asc" } });
  return Promise.all(
    projects.map(async ({ id, name }) => {
      const [times] = await prisma.$queryRaw<{ first: Date | null; last: Date | null }[]>`
        SELECT min("startedAt") AS first, max("startedAt") AS last
        FROM "AgentTrace" WHERE "projectId" = ${id}`;
      return {
        name,
        firstTraceAt: times?.first?.toISOString() ?? null,
        lastTraceAt: times?.last?.toISOString() ?? null,
      };
    }),
  );
}
