import { log } from "@belay/log";
import { BackgroundJob, type Steps } from "../background-job.ts";
import type { Database } from "../database/open-database.ts";
import { DatabaseUnavailableError, guarded } from "../database/unavailable.ts";
import { deleteSession, deleteTrace } from "../deletion/delete-traces.ts";
import type { Limits } from "../limits.ts";
import type { QueryContext } from "../queries/context.ts";
import { continueRebuilds, getRebuild, type Progress, startRebuild } from "../rebuild/rebuild.ts";
import { updateSettings } from "../settings.ts";
import type { Housekeeping } from "../views.ts";
import { expire } from "./expire.ts";

const RETENTION_EVERY_MS = 10 * 60_000;
/** For a rebuild whose process has died. */
const REBUILD_EVERY_MS = 30_000;
const RETRY_MS = 2000;

interface Surroundings {
  database: Database;
  context: QueryContext;
  limits: Limits;
  isWriterIdle(): boolean;
  /** Has deltas compacted and text indexed. */
  tidy(): void;
}

/** Starts retention and rebuilding in the background. */
export function startHousekeeper({ database, context, limits, isWriterIdle, tidy }: Surroundings) {
  const retention = new BackgroundJob({
    steps: () => expire(database.prisma),
    everyMs: RETENTION_EVERY_MS,
    retryMs: RETRY_MS,
    isWriterIdle,
    report: (error) => log.error("Could not delete what has expired.", { error }),
  });
  const rebuilds = new BackgroundJob({
    async *steps(): Steps {
      for await (const _ of continueRebuilds(database, limits)) yield tidy();
    },
    everyMs: REBUILD_EVERY_MS,
    retryMs: RETRY_MS,
    isWriterIdle,
    report: (error) => log.error("A step of a rebuild failed. Belay keeps trying.", { error }),
  });
  retention.wake();
  rebuilds.wake();

  const withFailure = (rebuild: Progress | null) =>
    rebuild && { ...rebuild, failure: rebuild.finishedAt ? null : describe(rebuilds.failure) };

  // Only a rebuild asks for room on the disk. The rest is how room is made.
  const methods: Housekeeping = {
    updateSettings: (project, changes) =>
      guarded(() => updateSettings(context, project, changes)).finally(() => retention.wake()),
    deleteTrace: (key) => guarded(() => deleteTrace(context, limits, key)).finally(tidy),
    deleteSession: (key) => guarded(() => deleteSession(context, limits, key)).finally(tidy),
    enforceRetention: () => retention.run(),
    getRebuild: (key) => guarded(() => getRebuild(context, key)).then(withFailure),
    async startRebuild(key) {
      database.ensureRoomToWrite();
      const rebuild = await guarded(() => startRebuild(context, key));
      rebuilds.wake();
      return withFailure(rebuild);
    },
  };
  return { methods, close: () => Promise.all([retention.close(), rebuilds.close()]) };
}

function describe(failure: unknown): string | null {
  if (failure === undefined) return null;
  return failure instanceof DatabaseUnavailableError
    ? failure.message
    : "A step failed, and the server's log says where.";
}
