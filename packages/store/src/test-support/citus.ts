import assert from "node:assert/strict";
import { distribute } from "../database/postgres/distribute.ts";
import { LAYOUT } from "../layout.ts";
import { createServerDatabase, newDatabaseName, runOn } from "./server-database.ts";

/** Several on each worker, and quicker to create than the default 32. */
const SHARDS = 8;

export async function isCitus(url: string): Promise<boolean> {
  return (await runOn(url, "SELECT FROM pg_extension WHERE extname = 'citus'")).length > 0;
}

/** A cluster belongs to one database, so each node of the server's cluster gets a new one. */
export async function createCitusDatabase(server: string) {
  const name = newDatabaseName();
  const nodes = await runOn(server, "SELECT nodename, nodeport, groupid FROM pg_dist_node");
  const coordinator = await createServerDatabase(server, "", name);
  const databases = [coordinator];
  await runOn(coordinator.url, "CREATE EXTENSION citus");
  await runOn(coordinator.url, `ALTER DATABASE ${name} SET citus.shard_count = ${SHARDS}`);

  for (const { nodename, nodeport, groupid } of nodes.sort((a, b) => a.groupid - b.groupid)) {
    if (groupid !== 0) {
      const address = Object.assign(new URL(server), { hostname: nodename, port: nodeport });
      const worker = await createServerDatabase(address.href, "", name);
      databases.push(worker);
      await runOn(worker.url, "CREATE EXTENSION citus");
    }
    const add = groupid === 0 ? "citus_set_coordinator_host" : "citus_add_node";
    await runOn(coordinator.url, `SELECT ${add}($1, $2)`, [nodename, nodeport]);
  }
  return {
    url: coordinator.url,
    async remove() {
      for (const database of databases) await database.remove();
    },
  };
}

/** Fails unless every table that should be distributed has shards on several workers. */
export async function distributeForTest(url: string): Promise<void> {
  await distribute(url);
  const spread = await runOn(
    url,
    `SELECT relname AS table, column_to_column_name(logicalrelid, partkey) AS column
     FROM pg_dist_partition JOIN pg_class ON oid = logicalrelid
     WHERE 1 < (
       SELECT count(DISTINCT groupid) FROM pg_dist_shard AS s JOIN pg_dist_placement USING (shardid)
       WHERE s.logicalrelid = pg_class.oid AND groupid <> 0)`,
  );
  assert.deepEqual(
    new Map(spread.map(({ table, column }) => [table, column])),
    new Map(Object.entries(LAYOUT).filter(([, column]) => column)),
  );
}
