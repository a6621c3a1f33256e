import { ConflictError } from "./conflict-error.ts";
import { cleanText } from "./formats/text.ts";
import type { PrismaClient } from "./generated/client.ts";
import { LIMITS } from "./limits.ts";

/** Ids start at 1, so nothing is stored under this one and every read of it comes back empty. */
const NO_PROJECT = 0;

/** Project ids by name. An id never changes, so each is looked up once. */
export class Projects {
  readonly #prisma: PrismaClient;
  readonly #ids = new Map<string, number>();
  readonly #names = new Map<number, string>();

  constructor(prisma: PrismaClient) {
    this.#prisma = prisma;
  }

  async idToRead(name: string): Promise<number> {
    const cached = this.#ids.get(name);
    if (cached !== undefined) return cached;
    const project = await this.#prisma.project.findUnique({ where: { name: cleanText(name) } });
    if (!project) return NO_PROJECT;
    this.#ids.set(name, project.id);
    this.#names.set(project.id, project.name);
    return project.id;
  }

  /** Of an id that this object gave out. */
  nameOf(id: number): string {
    return this.#names.get(id) ?? "";
  }

  /** Creates the project on its first write. */
  async idToWrite(name: string): Promise<number> {
    const id = await this.idToRead(name);
    if (id !== NO_PROJECT) return id;
    if ((await this.#prisma.project.count()) >= LIMITS.projects) {
      const most = LIMITS.projects.toLocaleString("en");
      throw new ConflictError(`There are ${most} projects, which is the limit. Use one of them.`);
    }
    await this.#prisma.project.createMany({
      data: { name: cleanText(name) },
      skipDuplicates: true,
    });
    return this.idToRead(name);
  }
}
