import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { startEngine } from "../database/embedded/engine.ts";
import { type Database, type DatabaseLocation, openDatabase } from "../database/open-database.ts";
import { createCitusDatabase, distributeForTest, isCitus } from "./citus.ts";
import { createServerDatabase } from "./server-database.ts";

export { createServerDatabase };

const CACHE = join(import.meta.dirname, "../../../../node_modules/.cache/belay");

/** A migrated database for one test: on BELAY_TEST_DATABASE_URL if set, else embedded. */
export async function openTestDatabase(): Promise<Database> {
  const { location, remove } = await createTestLocation();
  const database = await openDatabase(location);
  return { ...database, close: () => database.close().finally(remove) };
}

/** The place of a new, empty database, for tests that open it themselves. Distributed on Citus. */
export async function createTestLocation(): Promise<{
  location: DatabaseLocation;
  remove(): Promise<void>;
}> {
  const server = process.env.BELAY_TEST_DATABASE_URL;
  if (server) {
    const distributed = await isCitus(server);
    const { url, remove } = await (distributed ? createCitusDatabase : createServerDatabase)(
      server,
    );
    if (distributed) await distributeForTest(url);
    return { location: { url }, remove };
  }
  const { dataDir, remove } = await createDataDir();
  return { location: { dataDir }, remove };
}

/** A data directory whose cluster is a copy, which is much quicker than initialising one. */
export async function createDataDir() {
  const dataDir = await mkdtemp(join(tmpdir(), "belay-test-"));
  const clusterDir = join(dataDir, "pglite");
  await cp(await emptyCluster(), clusterDir, { recursive: true });
  return { dataDir, clusterDir, remove: () => rm(dataDir, { recursive: true, force: true }) };
}

async function emptyCluster(): Promise<string> {
  const template = join(CACHE, `pglite-${manifest.dependencies["@electric-sql/pglite"]}`);
  if (existsSync(template)) return template;

  await mkdir(CACHE, { recursive: true });
  const draft = join(CACHE, randomUUID());
  await (await startEngine(draft)).stop();
  // Of several test processes that got here at once, only the first can rename.
  await rename(draft, template).catch(() => rm(draft, { recursive: true }));
  return template;
}
