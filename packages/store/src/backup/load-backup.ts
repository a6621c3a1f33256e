import { isDeepStrictEqual } from "node:util";
import type { ClientBase } from "pg";
import { applyMigration, lockHistory, type Migration, migrate } from "../database/migrate.ts";
import { listOf, quoted, readTables, writeSequences } from "./catalog.ts";
import type { Backup, Manifest, Table } from "./contents.ts";
import { copyIn } from "./copy.ts";
import { damaged } from "./frames.ts";

/** The migrations that the backup's database had. Throws if this Belay lacks one. */
export function levelOf(manifest: Manifest, migrations: Migration[]): Migration[] {
  for (const { name, checksum } of manifest.migrations) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) {
      throw new Error(
        `The backup has a migration that this Belay does not know (${name}), so a newer Belay made it. Upgrade Belay.`,
      );
    }
    if (known.checksum !== checksum) {
      throw new Error(
        `Migration ${name} has changed since the backup was made. Restore it with the Belay that made it.`,
      );
    }
  }
  return migrations.filter(({ name }) => manifest.migrations.some((had) => had.name === name));
}

/**
 * Builds the schema as the backup knew it and fills it, all in one transaction, then migrates it
 * like any older database. Returns the rows of each table. After a failure, the caller must drop
 * the connection.
 */
export async function loadBackup(
  client: ClientBase,
  { manifest, batches }: Backup,
  migrations: Migration[],
): Promise<Map<string, number>> {
  await client.query("BEGIN ISOLATION LEVEL READ COMMITTED");
  await prepareSchema(client, levelOf(manifest, migrations), migrations);
  const tables = matchTables(manifest, await readTables(client));
  // Removes what a migration may have inserted: the backup has those rows too.
  await client.query(`TRUNCATE ${listOf(tables)}`);

  const counts = new Map<string, number>();
  for await (const { table: place, rows } of batches) {
    const table = tables[place];
    if (!table) throw damaged("it has rows that belong to no table");
    const count = await copyIn(
      client,
      `${quoted(table.name)} (${listOf(table.columns)})`,
      rows,
    ).catch((cause: Error) => {
      throw new Error(`Cannot restore the table ${table.name}: ${cause.message}`, { cause });
    });
    counts.set(table.name, (counts.get(table.name) ?? 0) + count);
  }
  await writeSequences(client, manifest.sequences);
  await client.query(`ANALYZE ${listOf(tables)}`);
  await client.query("COMMIT");

  await migrate(client, migrations);
  return counts;
}

async function prepareSchema(client: ClientBase, level: Migration[], migrations: Migration[]) {
  const applied = await lockHistory(client, migrations);
  const tables = await readTables(client);
  // The first look spares a database in use the lock. The second sees what a server just wrote.
  await checkEmpty(client, tables);
  if (tables.length > 0) await client.query(`LOCK ${listOf(tables)}`);
  await checkEmpty(client, tables);
  if (applied.some((migration) => !level.includes(migration))) {
    throw new Error(
      "The database has the tables of a later Belay than the backup's. Restore into a new one, which is then migrated.",
    );
  }
  for (const migration of level) {
    if (!applied.includes(migration)) await applyMigration(client, migration);
  }
}

async function checkEmpty(client: ClientBase, tables: Table[]): Promise<void> {
  for (const { name } of tables) {
    if ((await client.query(`SELECT FROM ${quoted(name)} LIMIT 1`)).rowCount === 0) continue;
    throw new Error(
      `The database already has data (in the table ${name}), and a restore replaces nothing. Restore into a new directory or database.`,
    );
  }
}

/** The database's own descriptions, in the manifest's order, so no name from the file reaches SQL. */
function matchTables(manifest: Manifest, present: Table[]): Table[] {
  return manifest.tables.map((saved) => {
    const table = present.find((one) => isDeepStrictEqual(one, saved));
    if (table) return table;
    throw new Error(
      `The backup's table ${saved.name} is not as its migrations make it. Was the schema changed by hand?`,
    );
  });
}
