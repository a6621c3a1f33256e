/**
 * The embedded database has one session, so no transaction can stay open for a backup. Instead the
 * tables are read a few pages at a time, while triggers note the first change to each row's place
 * (its ctid). The snapshot is the rows whose place is unchanged, and those that were set aside.
 */
import type { Client, ClientBase, Pool } from "pg";
import { ConflictError } from "../conflict-error.ts";
import { withClient } from "../database/create-pool.ts";
import { DatabaseUnavailableError } from "../database/unavailable.ts";
import { listOf, quoted } from "./catalog.ts";
import type { Table } from "./contents.ts";
import { BATCH_BYTES, copyOut } from "./copy.ts";
import { describeDatabase, type Snapshot } from "./snapshot.ts";

/** Not temporary tables: the pool replaces its connection after any error, which would drop them. */
const SCHEMA = "belay_snapshot";
const PAGES_PER_STEP = BATCH_BYTES / 8192;

interface Place {
  page: number;
  slot: number;
}

const tid = ({ page, slot }: Place) => `'(${page},${slot})'::tid`;
const notesOf = (table: Table) => `${SCHEMA}.${quoted(table.name)}`;

/** Removes the triggers too. A process that was killed during a backup leaves them behind. */
export async function dropSnapshot(client: ClientBase): Promise<void> {
  await client.query(`DROP SCHEMA IF EXISTS ${SCHEMA} CASCADE`);
}

export function embeddedSnapshots(pool: Pool): () => Promise<Snapshot> {
  let isOpen = false;
  return async () => {
    if (isOpen) throw new ConflictError("Another backup is being made. Try again when it is done.");
    isOpen = true;
    const close = () =>
      withClient(pool, dropSnapshot).finally(() => {
        isOpen = false;
      });
    try {
      return { ...(await begin(pool)), close };
    } catch (error) {
      isOpen = false;
      throw error;
    }
  };
}

function begin(pool: Pool): Promise<Omit<Snapshot, "close">> {
  return withClient(pool, async (client) => {
    await client.query("BEGIN");
    await dropSnapshot(client);
    await client.query(`
      CREATE SCHEMA ${SCHEMA};
      CREATE UNLOGGED TABLE ${SCHEMA}.intact AS SELECT true`);
    const manifest = await describeDatabase(client);
    const sizes = new Map<Table, number>();
    for (const table of manifest.tables) sizes.set(table, await watch(client, table));
    await client.query("COMMIT");
    return { manifest, read: (table) => readInSteps(pool, table, sizes.get(table) ?? 0) };
  });
}

/** Returns how many pages the table has. Rows that are added after them need no note. */
async function watch(client: ClientBase, table: Table): Promise<number> {
  const [name, notes] = [quoted(table.name), notesOf(table)];
  const { rows } = await client.query<{ pages: number }>(
    "SELECT (pg_relation_size($1::regclass) / current_setting('block_size')::int)::int AS pages",
    [name],
  );
  const pages = rows[0]?.pages ?? 0;
  if (pages === 0) return 0;
  const end = tid({ page: pages, slot: 0 });
  await client.query(`
    CREATE UNLOGGED TABLE ${notes} AS
      SELECT ctid AS _place, true AS _existed, * FROM ${name} WITH NO DATA;
    ALTER TABLE ${notes} ADD PRIMARY KEY (_place);
    CREATE FUNCTION ${notes}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF TG_NAME = 'snapshot_left' THEN
        INSERT INTO ${notes} VALUES (OLD.ctid, true, OLD.*) ON CONFLICT DO NOTHING;
      ELSE
        INSERT INTO ${notes} VALUES (NEW.ctid, false) ON CONFLICT DO NOTHING;
      END IF;
      RETURN NULL;
    END $$;
    CREATE TRIGGER snapshot_left AFTER UPDATE OR DELETE ON ${name}
      FOR EACH ROW WHEN (OLD.ctid < ${end}) EXECUTE FUNCTION ${notes}();
    CREATE TRIGGER snapshot_came AFTER INSERT OR UPDATE ON ${name}
      FOR EACH ROW WHEN (NEW.ctid < ${end}) EXECUTE FUNCTION ${notes}()`);
  return pages;
}

async function* readInSteps(pool: Pool, table: Table, pages: number): AsyncGenerator<Buffer> {
  for (let from: Place = { page: 0, slot: 0 }; from.page < pages; ) {
    // The session is given back before the reader gets the rows, so a slow one holds up nobody.
    const step = await withClient(pool, (client) => readStep(client, table, from, pages));
    from = step.to;
    yield* step.batches;
  }
}

async function readStep(client: Client, table: Table, from: Place, pages: number) {
  // Without statistics for the notes, the planner might read all of them, or all of the table.
  await client.query("BEGIN; SET LOCAL enable_seqscan = off; SET LOCAL enable_nestloop = off");
  // Recovery from a crash empties every unlogged table, the notes among them.
  if ((await client.query(`SELECT FROM ${SCHEMA}.intact`)).rowCount === 0) {
    throw new DatabaseUnavailableError("The embedded database restarted during the backup.");
  }
  const furthest = { page: Math.min(from.page + PAGES_PER_STEP, pages), slot: 0 };
  const to = (await findEndOfBatch(client, table, from, furthest)) ?? furthest;
  const select = `SELECT ${listOf(table.columns)} FROM ${rowsBetween(table, from, to)}`;
  const batches: Buffer[] = [];
  for await (const batch of copyOut(client, select)) batches.push(batch);
  await client.query("COMMIT");
  return { to, batches };
}

/** Long values are stored outside the table's pages, so a few pages may stand for any size. */
async function findEndOfBatch(client: ClientBase, table: Table, from: Place, to: Place) {
  const sizes = table.columns
    .filter(({ type }) => type === "text" || type === "bytea" || type.endsWith("[]"))
    .map(({ name, type }) => {
      const measure = type.endsWith("[]") ? "pg_column_size" : "octet_length";
      return `coalesce(${measure}(${quoted(name)}), 0)`;
    });
  const { rows } = await client.query<Place>(`
    SELECT (_place::text::point)[0] AS page, (_place::text::point)[1] AS slot
    FROM (
      SELECT _place, sum(size) OVER (ORDER BY _place) - size AS before
      FROM (
        SELECT _place, ${[0, ...sizes].join(" + ")} AS size FROM ${rowsBetween(table, from, to)}
        OFFSET 0) AS sizes) AS sums
    WHERE before >= ${BATCH_BYTES} ORDER BY _place LIMIT 1`);
  return rows[0];
}

function rowsBetween(table: Table, from: Place, to: Place): string {
  const within = (place: string) => `${place} >= ${tid(from)} AND ${place} < ${tid(to)}`;
  const [columns, notes] = [listOf(table.columns), notesOf(table)];
  return `(
    SELECT ctid AS _place, ${columns} FROM ${quoted(table.name)} AS live
    WHERE ${within("ctid")}
      AND NOT EXISTS (SELECT FROM ${notes} WHERE ${within("_place")} AND _place = live.ctid)
    UNION ALL
    SELECT _place, ${columns} FROM ${notes} WHERE ${within("_place")} AND _existed) AS snapshot`;
}
