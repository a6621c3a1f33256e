import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pg, { type ClientBase, type Pool } from "pg";
import { withClient } from "../database/create-pool.ts";
import { listOf, OWN_TABLES, quoted } from "./catalog.ts";
import { copyOut } from "./copy.ts";
import { describeDatabase, type Snapshot } from "./snapshot.ts";

/** Below PostgreSQL's deadlock_timeout, so that it is the backup that gives way to a writer. */
const LOCK_TIMEOUT_MS = 250;
const LOCK_TRIES = 40;
const LOCK_NOT_AVAILABLE = "55P03";

const BEGIN = `
  BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
  SET LOCAL statement_timeout = 0;
  SET LOCAL idle_in_transaction_session_timeout = 0;
  LOCK ${listOf(OWN_TABLES)} IN ACCESS SHARE MODE`;

/** As pg_dump does it: one transaction, which holds up no writer. */
export async function openServerSnapshot(pool: Pool): Promise<Snapshot> {
  const client = await pool.connect();
  const close = async () => client.release(true);
  try {
    // A large table, or a slow reader, may rightly outlast every limit of the pool.
    if (client.connection.stream instanceof Socket) client.connection.stream.setTimeout(0);
    const citus = await client.query("SELECT FROM pg_extension WHERE extname = 'citus'");
    if (citus.rowCount) await whileWritersWait(pool, () => beginOnEveryWorker(client));
    else await client.query(BEGIN);
    return {
      manifest: await describeDatabase(client),
      read: ({ name, columns }) =>
        copyOut(client, `SELECT ${listOf(columns)} FROM ${quoted(name)}`),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/**
 * Citus has no snapshot of the whole cluster: each connection to a worker takes its own, at its
 * first query. So there must be one for each worker, and they must begin while nothing commits.
 */
async function beginOnEveryWorker(client: ClientBase): Promise<void> {
  await client.query(`
    ${BEGIN};
    SET LOCAL citus.multi_shard_modify_mode = sequential;
    SET LOCAL citus.max_adaptive_executor_pool_size = 1;
    ${OWN_TABLES.map(({ name }) => `SELECT FROM ${quoted(name)} LIMIT 1`).join(";")}`);
}

async function whileWritersWait(pool: Pool, work: () => Promise<void>): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await withClient(pool, async (gate) => {
        await gate.query(`
          BEGIN;
          SET LOCAL lock_timeout = ${LOCK_TIMEOUT_MS};
          LOCK ${listOf(OWN_TABLES)} IN SHARE MODE`);
        await work();
        await gate.query("COMMIT");
      });
    } catch (error) {
      const isBusy = error instanceof pg.DatabaseError && error.code === LOCK_NOT_AVAILABLE;
      if (!isBusy || tries === LOCK_TRIES) throw error;
      await sleep(LOCK_TIMEOUT_MS);
    }
  }
}
