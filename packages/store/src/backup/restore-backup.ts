import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { ClientBase } from "pg";
import { publishCluster } from "../database/embedded/create-cluster.ts";
import { claimDataDirectory } from "../database/embedded/data-directory.ts";
import { startEngine } from "../database/embedded/engine.ts";
import { readMigrations } from "../database/migrate.ts";
import type { DatabaseLocation } from "../database/open-database.ts";
import { withServer } from "../database/postgres/connect-postgres.ts";
import { decodeBackup } from "./contents.ts";
import { levelOf, loadBackup } from "./load-backup.ts";
import { restoreFolderOf } from "./restore-folder.ts";

export interface Restored {
  takenAt: string;
  traces: number;
  handoffs: number;
}

type Work<Result> = (client: ClientBase) => Promise<Result>;

/** Restores all of the backup, or none of it, into a database that has no data. */
export async function restoreBackup(
  file: AsyncIterable<Uint8Array>,
  location: DatabaseLocation,
): Promise<Restored> {
  const backup = await decodeBackup(file);
  const migrations = readMigrations();
  // Refuses a newer Belay's backup before any directory is made.
  levelOf(backup.manifest, migrations);

  const load = (client: ClientBase) => loadBackup(client, backup, migrations);
  const counts = await ("url" in location
    ? withPostgres(location.url, load)
    : withEmbedded(location.dataDir, load));
  return {
    takenAt: backup.manifest.takenAt,
    traces: counts.get("AgentTrace") ?? 0,
    handoffs: counts.get("Handoff") ?? 0,
  };
}

/** Carries the work's failure past `withServer`, which would blame the database for a bad file. */
async function withPostgres<Result>(url: string, work: Work<Result>): Promise<Result> {
  const [outcome] = await withServer(url, (client) => Promise.allSettled([work(client)]));
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

/** A new cluster is filled beside its place: PostgreSQL never frees the files of a killed load. */
async function withEmbedded<Result>(dataDir: string, work: Work<Result>): Promise<Result> {
  const { clusterDir, release } = await claimDataDirectory(dataDir);
  const folder = restoreFolderOf(clusterDir);
  const draft = join(folder, "draft");
  const removeDraft = () => rm(folder, { recursive: true, force: true });
  try {
    await removeDraft();
    if (existsSync(clusterDir)) return await withEngine(clusterDir, work);
    await mkdir(folder, { mode: 0o700 });
    const result = await withEngine(draft, work);
    publishCluster(draft, clusterDir);
    return result;
  } finally {
    await removeDraft().finally(release);
  }
}

async function withEngine<Result>(clusterDir: string, work: Work<Result>): Promise<Result> {
  const engine = await startEngine(clusterDir);
  try {
    return await engine.withoutTimeLimit(async (client) => {
      const result = await work(client);
      // Otherwise the server's upkeep would do it, while requests wait.
      await client.query("VACUUM");
      return result;
    });
  } finally {
    await engine.stop();
  }
}
