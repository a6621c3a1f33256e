import type { ClientBase } from "pg";
import { readHistory, readMigrations } from "../database/migrate.ts";
import { OWN_TABLES, readSequences, readTables } from "./catalog.ts";
import type { Manifest, Table } from "./contents.ts";

/** The whole database as it was at one moment, however long it takes to read. */
export interface Snapshot {
  manifest: Manifest;
  /** Batches of whole rows. Read one table at a time. */
  read(table: Table): AsyncIterable<Buffer>;
  close(): Promise<void>;
}

/** Refuses a database that a newer Belay has migrated meanwhile: it may have more tables. */
export async function describeDatabase(client: ClientBase): Promise<Manifest> {
  const history = await readHistory(client, readMigrations());
  const tables = await readTables(client);
  return {
    takenAt: new Date().toISOString(),
    migrations: history.map(({ name, checksum }) => ({ name, checksum })),
    tables: tables.filter((table) => OWN_TABLES.some(({ name }) => name === table.name)),
    sequences: await readSequences(client),
  };
}
