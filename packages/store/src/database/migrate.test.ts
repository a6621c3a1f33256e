import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { createDataDir } from "../test-support/test-database.ts";
import { startEngine } from "./embedded/engine.ts";
import { migrate } from "./migrate.ts";

const first = { name: "1_first", sql: "CREATE TABLE first ();", checksum: "a" };
const second = { name: "2_second", sql: "CREATE TABLE second ();", checksum: "b" };
let directory;
let engine;

beforeAll(async () => {
  directory = await createDataDir();
  engine = await startEngine(directory.clusterDir);
});

beforeEach(() => engine.pool.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public"));

afterAll(async () => {
  await engine.stop();
  await directory.remove();
});

const run = (...migrations) => engine.withoutTimeLimit((client) => migrate(client, migrations));

async function tables() {
  const { rows } = await engine.pool.query(
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^_' ORDER BY 1",
  );
  return rows.map((row) => row.tablename);
}

test("each migration is applied once", async () => {
  await run(first);
  await run(first, second);
  await run(first, second);

  expect(await tables()).toEqual(["first", "second"]);
});

test("a failed migration leaves nothing behind, and can be tried again", async () => {
  const failing = { ...second, sql: `${second.sql} PERFORM 1 / 0;` };

  await expect(run(first, failing)).rejects.toThrow(
    "2_second failed and was rolled back: division",
  );
  expect(await tables()).toEqual(["first"]);

  await run(first, second);
  expect(await tables()).toEqual(["first", "second"]);
});

test("a database from a newer Belay is refused untouched", async () => {
  await run(second);

  await expect(run(first)).rejects.toThrow("this Belay does not know (2_second)");
  expect(await tables()).toEqual(["second"]);
});

test("a migration that has changed since it was applied is refused", async () => {
  await run(first);

  await expect(run({ ...first, checksum: "c" })).rejects.toThrow("1_first has changed");
});

test("a migration that Prisma's CLI left unfinished is refused until it is resolved", async () => {
  await run(first);
  await engine.pool.query("DROP TABLE first; UPDATE _prisma_migrations SET finished_at = NULL");
  await expect(run(first)).rejects.toThrow("did not finish");

  await engine.pool.query("UPDATE _prisma_migrations SET rolled_back_at = now()");
  await run(first);

  expect(await tables()).toEqual(["first"]);
});
