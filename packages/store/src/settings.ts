import type { QueryContext } from "./queries/context.ts";
import type { ProjectSettings } from "./views.ts";

const DEFAULTS: ProjectSettings = { timeZone: "UTC" };
const select = { timeZone: true } as const;

export async function getSettings(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
): Promise<ProjectSettings> {
  const id = await projects.idToRead(project);
  return (await prisma.project.findUnique({ where: { id }, select })) ?? DEFAULTS;
}

export async function updateSettings(
  { prisma, projects }: QueryContext,
  project: string,
  changes: Partial<ProjectSettings>,
): Promise<ProjectSettings> {
  const id = await projects.idToWrite(project);
  return prisma.project.update({ where: { id }, data: changes, select });
}
