import type { IncomingSpan } from "@belay/ingest";
import { type Database, type DatabaseLocation, openDatabase } from "./database/open-database.ts";
import { guarded } from "./database/unavailable.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { Projects } from "./projects.ts";
import { getSummary } from "./queries/get-summary.ts";
import { getTimeline } from "./queries/get-timeline.ts";
import { getTools } from "./queries/get-tools.ts";
import { getTrace } from "./queries/get-trace.ts";
import { listProjects } from "./queries/list-projects.ts";
import { listTraces } from "./queries/list-traces.ts";
import { Tidier } from "./tidier.ts";
import type { Queries } from "./views.ts";
import { SpanWriter, type WriteResult } from "./write/span-writer.ts";

/** Every method rejects with `DatabaseUnavailableError` while the database is down. */
export interface Store extends Queries {
  /** Resolves after the commit. Rejects with `StoreBusyError` if too many writes are waiting. */
  writeSpans(project: string, spans: IncomingSpan[]): Promise<WriteResult>;
  /** No project has a trace. */
  isEmpty(): Promise<boolean>;
  ping(): Promise<void>;
  /** Finishes the writes that have begun, then closes the database. */
  close(): Promise<void>;
}

export async function openStore(location: DatabaseLocation): Promise<Store> {
  return createStore(await openDatabase(location));
}

export function createStore(database: Database, limits: Limits = LIMITS): Store {
  const { prisma } = database;
  const context = { prisma, projects: new Projects(prisma) };
  const writer = new SpanWriter(database, context.projects, limits);
  const tidier = new Tidier(database, () => writer.isIdle);
  // An earlier process may have left work behind.
  tidier.schedule();

  return {
    listProjects: () => guarded(() => listProjects(context)),
    getSummary: (query) => guarded(() => getSummary(context, query)),
    getTools: (query) => guarded(() => getTools(context, query)),
    getTimeline: (query) => guarded(() => getTimeline(context, query)),
    listTraces: (query) => guarded(() => listTraces(context, query)),
    getTrace: (query) => guarded(() => getTrace(context, query)),
    writeSpans: (project, spans) => writer.write(project, spans).finally(() => tidier.schedule()),
    isEmpty: async () =>
      !(await guarded(() => prisma.agentTrace.findFirst({ select: { projectId: true } }))),
    async ping() {
      await guarded(() => prisma.$executeRaw`SELECT 1`);
    },
    async close() {
      await writer.settled();
      await tidier.close();
      await database.close();
    },
  };
}
