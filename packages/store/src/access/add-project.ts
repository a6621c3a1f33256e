import { ConflictError } from "../conflict-error.ts";
import type { QueryContext } from "../queries/context.ts";

export async function addProject({ prisma, projects }: QueryContext, name: string) {
  if (await prisma.project.findUnique({ where: { name } })) {
    throw new ConflictError(`There is already a project "${name}".`);
  }
  await projects.idToWrite(name);
  return { name };
}
