import type { PrismaClient } from "../generated/client.ts";
import type { Projects } from "../projects.ts";

export interface QueryContext {
  prisma: PrismaClient;
  projects: Projects;
}
