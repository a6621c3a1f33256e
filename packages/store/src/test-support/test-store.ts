import { afterAll, beforeAll, beforeEach } from "vitest";
import type { Database } from "../database/open-database.ts";
import { LIMITS, type Limits } from "../limits.ts";
import { compactStep } from "../rollups/compact.ts";
import { createStore, type Store } from "../store.ts";
import { type SpanSpec, spansOf } from "./spans.ts";
import { openTestDatabase } from "./test-database.ts";

/** One database for the test file, and a new project for each test. */
export function useTestStore() {
  let database: Database;
  let projects = 0;
  const stores: Store[] = [];

  const test = {
    project: "",
    get database() {
      return database;
    },
    get store() {
      return stores[0] as Store;
    },
    /** Another store on the same database, with caches of its own, as in a second process. */
    anotherStore(limits: Partial<Limits> = {}, overrides: Partial<Database> = {}) {
      const shared = { ...database, close: async () => {}, ...overrides };
      const store = createStore(shared, { ...LIMITS, ...limits });
      stores.push(store);
      return store;
    },
    nextProject() {
      test.project = `project-${++projects}`;
    },
    write: (...specs: SpanSpec[]) => test.store.writeSpans(test.project, spansOf(...specs)),
    async compact() {
      while (await compactStep(database.prisma));
    },
    async where() {
      const { id } = await database.prisma.project.findUniqueOrThrow({
        where: { name: test.project },
      });
      return { projectId: id };
    },
  };

  beforeAll(async () => {
    database = await openTestDatabase();
    test.anotherStore();
  });
  beforeEach(test.nextProject);
  afterAll(async () => {
    for (const store of stores) await store.close();
    await database.close();
  });
  return test;
}
