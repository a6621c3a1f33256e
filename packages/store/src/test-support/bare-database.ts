import { afterAll } from "vitest";
import { createPool, withClient } from "../database/create-pool.ts";
import { startEngine } from "../database/embedded/engine.ts";
import { createDataDir, createServerDatabase } from "./test-database.ts";

/** A database that has had no migration, as it is again after each `reset`. */
export function useBareDatabase() {
  const opening = open();
  afterAll(async () => (await opening).close());
  const query = async (sql: string) => (await (await opening).pool.query(sql)).rows;
  return {
    query,
    reset: async () => void (await query("DROP SCHEMA public CASCADE; CREATE SCHEMA public")),
    withClient: async (work) => withClient((await opening).pool, work),
  };
}

async function open() {
  const server = process.env.BELAY_TEST_DATABASE_URL;
  if (server) {
    const { url, remove } = await createServerDatabase(server);
    const pool = createPool({ connectionString: url });
    return { pool, close: () => pool.end().finally(remove) };
  }
  const { clusterDir, remove } = await createDataDir();
  const { pool, stop } = await startEngine(clusterDir);
  return { pool, close: () => stop().finally(remove) };
}
