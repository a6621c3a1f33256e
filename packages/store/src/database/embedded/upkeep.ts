import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@belay/log";
import { DatabaseUnavailableError, guarded } from "../unavailable.ts";
import type { DiskRoom } from "./disk-room.ts";
import type { Engine } from "./engine.ts";

const PAUSE_MS = 2_000;
const REANALYSIS_PAUSE_MS = 60_000;

/**
 * The log and the newly written rows are dealt with in fixed amounts, so those chores stay short
 * however large the database is. Only removing dead rows reads whole indexes, and that waits until
 * they are a fifth of their table, as autovacuum does. Statistics are renewed long before that,
 * since the planner takes the time after their last row to be empty, and most reads ask about it.
 */
const DUE_CHORES = `
  WITH tables AS (
    SELECT relid::regclass::text AS name, n_ins_since_vacuum > 50000 AS grown,
      n_dead_tup > 2000 + reltuples / 5 OR age(relfrozenxid) > 200000000 AS littered,
      n_mod_since_analyze > 500 + reltuples / CASE WHEN last_analyze > $1 THEN 2 ELSE 50 END AS changed
    FROM pg_stat_all_tables JOIN pg_class ON pg_class.oid = relid
    WHERE relkind = 'r' AND relpersistence = 'p'
  )
  SELECT 'CHECKPOINT' AS statement FROM pg_control_checkpoint()
    WHERE pg_current_wal_insert_lsn() - redo_lsn > pg_size_bytes('128 MB')
  UNION ALL SELECT 'VACUUM ' || name FROM tables WHERE littered
  UNION ALL SELECT 'VACUUM (INDEX_CLEANUP OFF) ' || name FROM tables WHERE grown AND NOT littered
  UNION ALL SELECT 'ANALYZE ' || name FROM tables WHERE changed AND name <> 'pg_statistic'`;

/**
 * Does every chore that is due, so that a busy table cannot starve the rest, and returns their
 * statements. Each queues for the session by itself, which gives other work a turn in between.
 */
export async function doChores(engine: Engine): Promise<string[]> {
  const due = await engine.pool.query<{ statement: string }>({
    name: "chores",
    text: DUE_CHORES,
    values: [new Date(Date.now() - REANALYSIS_PAUSE_MS)],
  });
  const statements = due.rows.map(({ statement }) => statement);
  for (const statement of statements) {
    await engine.withoutTimeLimit((client) => client.query(statement));
  }
  return statements;
}

const TRACE_TABLES = ["AgentTrace", "SpanChunk", "ToolCall"];

/** Half-empty pages at least, since the gaps between rows fit few new ones. */
const REUSABLE_MIB = `
  SELECT coalesce(sum(avail) / 2 ^ 20, 0)::float8 AS mib
  FROM pg_class, unnest(ARRAY[oid, nullif(reltoastrelid, 0)]) AS heap, pg_freespace(heap)
  WHERE relname = ANY ($1) AND avail >= 4096`;

/** Vacuums whatever traces have been deleted, however few, and returns the room that is free within. */
function reclaim(engine: Engine): Promise<number> {
  return engine.withoutTimeLimit(async (client) => {
    await client.query(`VACUUM ${TRACE_TABLES.map((table) => `"${table}"`).join(", ")}`);
    // The extension is no part of the schema, so it lasts only for this query.
    await client.query("BEGIN; CREATE EXTENSION pg_freespacemap");
    const { rows } = await client
      .query<{ mib: number }>(REUSABLE_MIB, [TRACE_TABLES])
      .finally(() => client.query("ROLLBACK"));
    return rows[0]?.mib ?? 0;
  });
}

async function countChanges(engine: Engine): Promise<string | undefined> {
  const { rows } = await engine.pool.query<{ changes: string }>(
    "SELECT sum(n_tup_ins + n_tup_del) AS changes FROM pg_stat_user_tables WHERE relname = ANY ($1)",
    [TRACE_TABLES],
  );
  return rows[0]?.changes;
}

/** PGlite has no checkpointer and no autovacuum. This does their work, until the signal. */
export async function keepUp(engine: Engine, room: DiskRoom, signal: AbortSignal): Promise<void> {
  let reclaimedAt: string | undefined;
  async function keepUpOnce() {
    await doChores(engine);
    if (!room.isShort) return;
    const changes = await countChanges(engine);
    if (changes === reclaimedAt) return;
    room.reusableMib = await reclaim(engine);
    reclaimedAt = changes;
  }

  while (await sleep(PAUSE_MS, true, { signal }).catch(() => false)) {
    await guarded(keepUpOnce).catch((error: unknown) => {
      if (error instanceof DatabaseUnavailableError) return;
      log.error("Upkeep of the embedded database failed.", { error });
    });
  }
}
