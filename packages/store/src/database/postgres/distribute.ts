import pg, { type ClientBase } from "pg";
import { COORDINATOR, LAYOUT } from "../../layout.ts";
import { migrate } from "../migrate.ts";
import { withServer } from "./connect-postgres.ts";

export interface Distribution {
  workers: number;
  /** The tables that were not distributed before. */
  moved: string[];
}

/** Migrates a Citus database, then spreads its tables over the workers: all of them, or none. */
export function distribute(url: string): Promise<Distribution> {
  return withServer(url, async (client) => {
    const workers = await countWorkers(client);
    await migrate(client);

    await client.query("BEGIN ISOLATION LEVEL READ COMMITTED");
    // Waits for another run of this, and keeps migrations out.
    await client.query("LOCK _prisma_migrations IN SHARE ROW EXCLUSIVE MODE");
    const moved: string[] = [];
    const leaders = new Map<string, string>();
    for (const [table, column] of Object.entries(LAYOUT)) {
      if (column === COORDINATOR) continue;
      const name = pg.escapeIdentifier(table);
      if (!(await isDistributed(client, name, column))) {
        await move(client, name, column, leaders.get(column));
        moved.push(table);
      }
      if (!leaders.has(column)) leaders.set(column, name);
    }
    await client.query("COMMIT");
    return { workers, moved };
  });
}

async function countWorkers(client: ClientBase): Promise<number> {
  const extension = await client.query("SELECT FROM pg_extension WHERE extname = 'citus'");
  if (extension.rowCount === 0) {
    throw new Error(
      'it does not have Citus. Run "CREATE EXTENSION citus" in this database on every node.',
    );
  }
  const coordinator = await client.query("SELECT WHERE citus_is_coordinator()");
  const { rows } = await client.query(`
    SELECT FROM pg_dist_node
    WHERE groupid <> 0 AND noderole = 'primary' AND isactive AND shouldhaveshards`);
  if (rows.length === 0) {
    throw new Error(
      `it has no Citus workers. Add each with "SELECT citus_add_node('host', 5432)" in this database.`,
    );
  }
  if (coordinator.rowCount === 0) throw new Error("it is a Citus worker. Name the coordinator.");
  return rows.length;
}

async function isDistributed(client: ClientBase, table: string, column: string): Promise<boolean> {
  const { rows } = await client.query<{ column: string }>(
    `SELECT column_to_column_name(logicalrelid, partkey) AS column FROM pg_dist_partition
     WHERE logicalrelid = $1::regclass AND partkey IS NOT NULL`,
    [table],
  );
  const [found] = rows;
  if (found && found.column !== column) {
    throw new Error(
      `${table} is distributed by "${found.column}", and Belay needs "${column}". Undo that with undistribute_table.`,
    );
  }
  return found !== undefined;
}

async function move(client: ClientBase, table: string, column: string, leader = "none") {
  const create = "SELECT create_distributed_table($1, $2, colocate_with => $3)";
  await client.query(create, [table, column, leader]);
  // Citus leaves the rows it has copied on the coordinator, where no deletion would reach them.
  await client.query("SELECT truncate_local_data_after_distributing_table($1)", [table]);
}
