import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import pg, { type ClientBase } from "pg";

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

interface AppliedMigration {
  name: string;
  checksum: string;
  finished: boolean;
}

// The lock and the table are those of Prisma's CLI, so either can migrate a database.
const PRISMA_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE _prisma_migrations (
    id VARCHAR(36) PRIMARY KEY NOT NULL,
    checksum VARCHAR(64) NOT NULL,
    finished_at TIMESTAMPTZ,
    migration_name VARCHAR(255) NOT NULL,
    logs TEXT,
    rolled_back_at TIMESTAMPTZ,
    started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
    applied_steps_count INTEGER NOT NULL DEFAULT 0
  )`;

export function readMigrations(): Migration[] {
  const manifest = createRequire(import.meta.url).resolve("@belay/schema/package.json");
  const directory = join(manifest, "../migrations");
  return readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => {
      const sql = readFileSync(join(directory, name, "migration.sql"), "utf8");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

/**
 * Applies each missing migration in a transaction of its own. Safe when several servers start at
 * once. After a failure, the caller must drop the connection.
 */
export async function migrate(client: ClientBase, migrations = readMigrations()): Promise<void> {
  let next: Migration | undefined;
  do {
    await client.query("BEGIN ISOLATION LEVEL READ COMMITTED");
    const applied = await lockHistory(client, migrations);
    next = migrations.find((migration) => !applied.includes(migration));
    if (next) await applyMigration(client, next);
    await client.query("COMMIT");
  } while (next);
}

/** Like `readHistory`, and nobody else migrates until the caller's transaction ends. */
export async function lockHistory(
  client: ClientBase,
  migrations: Migration[],
): Promise<Migration[]> {
  await client.query("SELECT pg_advisory_xact_lock($1)", [PRISMA_LOCK]);
  // IF NOT EXISTS would need the right to create tables at every start.
  const table = await client.query("SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  if (table.rowCount === 0) await client.query(CREATE_HISTORY);
  return readHistory(client, migrations);
}

/** Those of `migrations` that the database has. Throws if it has any other. */
export async function readHistory(
  client: ClientBase,
  migrations: Migration[],
): Promise<Migration[]> {
  const { rows } = await client.query<AppliedMigration>(`
    SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
    FROM _prisma_migrations WHERE rolled_back_at IS NULL`);
  for (const applied of rows) checkKnown(applied, migrations);
  return migrations.filter(({ name }) => rows.some((applied) => applied.name === name));
}

function checkKnown({ name, checksum, finished }: AppliedMigration, migrations: Migration[]): void {
  const known = migrations.find((migration) => migration.name === name);
  if (!known) {
    throw new Error(
      `The database has a migration that this Belay does not know (${name}), so it belongs to a newer Belay or to another program. Upgrade Belay, or use another database.`,
    );
  }
  if (!finished) {
    throw new Error(
      `Migration ${name} was started on this database and did not finish. Repair it with "prisma migrate resolve".`,
    );
  }
  if (known.checksum !== checksum) {
    throw new Error(
      `Migration ${name} has changed since it was applied to this database. Run the Belay that made the database, or use a new one.`,
    );
  }
}

export async function applyMigration(client: ClientBase, migration: Migration): Promise<void> {
  const { name, sql, checksum } = migration;
  // A block runs each statement by itself. Citus would send the whole text to a shard for each one.
  const block = `BEGIN\n${sql.trimEnd().replace(/;?$/, ";")}\nEND`;
  await client.query(`DO ${pg.escapeLiteral(block)}`).catch((cause: Error) => {
    throw new Error(`Migration ${name} failed and was rolled back: ${cause.message}`, { cause });
  });
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksum, name],
  );
}
