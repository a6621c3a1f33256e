/** The schema as the database itself describes it, which is right at any migration. */
import pg, { type ClientBase } from "pg";
import { Prisma } from "../generated/client.ts";
import type { Manifest, Table } from "./contents.ts";

export const quoted = pg.escapeIdentifier;
export const listOf = (named: { name: string }[]) =>
  named.map(({ name }) => quoted(name)).join(", ");

/** Every model, derived or not, so a new one is backed up without being declared. */
export const OWN_TABLES = Object.values(Prisma.ModelName).map((name) => ({ name }));

/** All but the history of migrations, and the tables of extensions. */
export async function readTables(client: ClientBase): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name,
      (SELECT coalesce(json_agg(
         json_build_object('name', attname, 'type', format_type(atttypid, atttypmod))
         ORDER BY attname), '[]')
       FROM pg_attribute
       WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns
    FROM pg_class AS t
    WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'
      AND relname <> '_prisma_migrations'
      AND NOT EXISTS (
        SELECT FROM pg_depend WHERE classid = t.tableoid AND objid = t.oid AND deptype = 'e')
    ORDER BY relname`);
  return rows;
}

/** Sequences ignore transactions. Read after a snapshot has begun, they are ahead of its rows. */
export async function readSequences(client: ClientBase): Promise<Manifest["sequences"]> {
  const { rows } = await client.query<Manifest["sequences"][number]>(`
    SELECT sequencename AS name, last_value::text AS "lastValue" FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL`);
  return rows;
}

export async function writeSequences(
  client: ClientBase,
  sequences: Manifest["sequences"],
): Promise<void> {
  await client.query(
    `SELECT setval(oid, "lastValue")
     FROM json_to_recordset($1) AS saved (name text, "lastValue" bigint)
     JOIN pg_class ON relname = name AND relkind = 'S'
       AND relnamespace = current_schema()::regnamespace`,
    [JSON.stringify(sequences)],
  );
}
