import { setTimeout as sleep } from "node:timers/promises";
import type { ClientBase } from "pg";
import { DatabaseUnavailableError, guarded } from "../unavailable.ts";
import type { Engine } from "./engine.ts";

const PAUSE_MS = 1_000;

/**
 * The most urgent chore, as a statement. The log and the newly written rows are dealt with in
 * fixed amounts, so those chores stay short however large the database is. Only removing dead rows
 * reads whole indexes, and that waits until they are a fifth of their table, as autovacuum does.
 */
const NEXT_CHORE = `
  WITH tables AS (
    SELECT relid::regclass::text AS name, greatest(reltuples, 0) AS size, age(relfrozenxid) AS age,
           n_dead_tup AS dead, n_ins_since_vacuum AS added, n_mod_since_analyze AS changed
    FROM pg_stat_all_tables JOIN pg_class ON pg_class.oid = relid
    WHERE relkind = 'r'
  )
  SELECT 1 AS rank, 'CHECKPOINT' AS statement FROM pg_control_checkpoint()
    WHERE pg_current_wal_insert_lsn() - redo_lsn > pg_size_bytes('128 MB')
  UNION ALL SELECT 2, 'ANALYZE ' || name FROM tables
    WHERE changed > 500 + size / 2 AND name <> 'pg_statistic'
  UNION ALL SELECT 3, 'VACUUM ' || name FROM tables WHERE dead > 2000 + size / 5 OR age > 200000000
  UNION ALL SELECT 4, 'VACUUM (INDEX_CLEANUP OFF) ' || name FROM tables WHERE added > 50000
  ORDER BY rank LIMIT 1`;

/** Does one chore, if any is due, and returns its statement. */
export async function doNextChore(client: ClientBase): Promise<string | undefined> {
  const { rows } = await client.query<{ statement: string }>({ name: "chore", text: NEXT_CHORE });
  const statement = rows[0]?.statement;
  if (statement) await client.query(statement);
  return statement;
}

/**
 * PGlite has no checkpointer and no autovacuum. This does their work until the signal, one chore at
 * a time, queueing for the session like any other work.
 */
export async function keepUp(engine: Engine, signal: AbortSignal): Promise<void> {
  while (await sleep(PAUSE_MS, true, { signal }).catch(() => false)) {
    await guarded(() => engine.withoutTimeLimit(doNextChore)).catch((error: unknown) => {
      if (error instanceof DatabaseUnavailableError) return;
      console.error(`Upkeep of the embedded database failed: ${error}`);
    });
  }
}
