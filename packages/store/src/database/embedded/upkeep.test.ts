import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { createDataDir } from "../../test-support/test-database.ts";
import { DiskRoom } from "./disk-room.ts";
import { startEngine } from "./engine.ts";
import { doChores, keepUp } from "./upkeep.ts";

let directory;
let engine;

beforeAll(async () => {
  directory = await createDataDir();
  engine = await startEngine(directory.clusterDir);
});

afterAll(async () => {
  await engine.stop();
  await directory.remove();
});

async function choresAfter(sql) {
  await engine.pool.query(`${sql}; SELECT pg_stat_force_next_flush()`);
  const done = await doChores(engine);
  expect(await doChores(engine), "chores that are still due").toEqual([]);
  return done;
}

test("a small table needs nothing", async () => {
  expect(await choresAfter("CREATE TABLE small AS SELECT generate_series(1, 100)")).toEqual([]);
});

test("new rows are analysed and vacuumed without reading the indexes, dead rows with", async () => {
  const filled = await choresAfter(`CREATE TABLE "Big" AS SELECT generate_series(1, 60000) AS n`);
  const thinned = await choresAfter(`DELETE FROM "Big" WHERE n <= 20000`);

  expect(filled).toEqual(['VACUUM (INDEX_CLEANUP OFF) "Big"', 'ANALYZE "Big"']);
  expect(thinned).toEqual(['VACUUM "Big"']);
});

test("a table that has grown a little is analysed again, but not at once", async () => {
  await choresAfter("CREATE TABLE growing AS SELECT generate_series(1, 10000)");
  expect(await choresAfter("INSERT INTO growing SELECT generate_series(1, 1000)")).toEqual([]);

  vi.setSystemTime(Date.now() + 120_000);
  const later = await doChores(engine).finally(vi.useRealTimers);
  expect(later).toContain("ANALYZE growing");
});

test("a long log is checkpointed in the background", async () => {
  const redo = async () =>
    (await engine.pool.query("SELECT redo_lsn FROM pg_control_checkpoint()")).rows;
  const before = await redo();
  const stopping = new AbortController();
  const upkeep = keepUp(engine, new DiskRoom(directory.dataDir), stopping.signal);

  await engine.pool.query(
    "SELECT pg_logical_emit_message(true, 'test', repeat('x', 1000000)) FROM generate_series(1, 140)",
  );

  await vi.waitFor(async () => expect(await redo()).not.toEqual(before), { timeout: 30_000 });
  stopping.abort();
  await upkeep;
});
