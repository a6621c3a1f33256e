import { randomUUID } from "node:crypto";
import pg from "pg";

export const newDatabaseName = () => `belay_test_${randomUUID().replaceAll("-", "")}`;

export async function createServerDatabase(server: string, options = "", name = newDatabaseName()) {
  await runOn(server, `CREATE DATABASE ${name} ${options}`);
  const url = new URL(server);
  url.pathname = name;
  return {
    url: url.href,
    async remove() {
      await runOn(server, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}

export async function runOn(url: string, statement: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement, values).finally(() => client.end())).rows;
}
