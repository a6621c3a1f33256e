import { log } from "@belay/log";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { createDataDir } from "../../test-support/test-database.ts";
import { withClient } from "../create-pool.ts";
import { DatabaseUnavailableError } from "../unavailable.ts";
import { startEngine } from "./engine.ts";

const OVERRUN_MS = 3_000;
const logged = vi.spyOn(log, "error").mockImplementation(() => {});
let directory;
let engine;

beforeAll(async () => {
  directory = await createDataDir();
  engine = await startEngine(directory.clusterDir, OVERRUN_MS);
  await engine.pool.query("CREATE TABLE notes (text text)");
});

afterAll(async () => {
  await engine.stop();
  await directory.remove();
});

const rows = async (sql, values?) => (await engine.pool.query(sql, values)).rows;
const notes = (text) => rows("SELECT text FROM notes WHERE text = $1", [text]);
const restarted = () => vi.waitFor(() => rows("SELECT 1"), { timeout: 40_000, interval: 100 });

test("commits wait for a real fsync", async () => {
  const [settings] = await rows(`
    SELECT current_setting('fsync') AS fsync, current_setting('wal_sync_method') AS method,
           current_setting('synchronous_commit') AS commits`);

  expect(settings).toEqual({ fsync: "on", method: "fsync", commits: "on" });
});

test("megabytes of binary data come back as they were sent", async () => {
  const bytes = Buffer.alloc(3_000_000, "0123456789\0\xff", "latin1");

  const [{ echo }] = await rows("SELECT $1::bytea AS echo", [bytes]);

  expect(bytes.equals(echo)).toBe(true);
});

test("a connection keeps in step with the protocol after SQL errors", async () => {
  await withClient(engine.pool, async (client) => {
    for (let n = 1; n <= 200; n++) {
      await expect(client.query("SELECT 1 / $1::int", [0])).rejects.toThrow("division by zero");
      expect((await client.query("SELECT $1::int AS n", [n])).rows).toEqual([{ n }]);
    }
  });
});

test("a dropped connection's transaction is rolled back", async () => {
  const client = await engine.pool.connect();
  await client.query("BEGIN; INSERT INTO notes VALUES ('abandoned')");
  client.release(true);

  expect(await notes("abandoned")).toEqual([]);
});

test("a statement that overruns is ended, and only its transaction is lost", async () => {
  await rows("INSERT INTO notes VALUES ('committed')");
  const client = await engine.pool.connect();
  await client.query("BEGIN; INSERT INTO notes VALUES ('first half')");

  await expect(client.query("SELECT pg_sleep(600)")).rejects.toThrow(DatabaseUnavailableError);
  await expect(client.query("INSERT INTO notes VALUES ('second half')")).rejects.toThrow();
  client.release();
  await expect(rows("SELECT 1")).rejects.toThrow(DatabaseUnavailableError);
  await restarted();

  expect(await rows("SELECT text FROM notes")).toEqual([{ text: "committed" }]);
  expect(logged.mock.lastCall[1].reason).toContain("ran for more than 3 s");
});

test("upkeep and migrations may outlast the limit", async () => {
  const slow = engine.withoutTimeLimit((client) => client.query("SELECT pg_sleep(3.3)"));

  await expect(slow).resolves.toMatchObject({ rowCount: 1 });
});

test("a fatal error restarts the database", async () => {
  await rows("SET exit_on_error = on");

  await expect(rows("SELECT 1 / 0")).rejects.toThrow(DatabaseUnavailableError);
  await restarted();

  expect(logged.mock.lastCall[1].reason).toContain("division by zero");
});

test("an overflow of the stack restarts the database", async () => {
  const nested = rows("SELECT $1::jsonb", ["[".repeat(1_000_000)]);

  await expect(nested).rejects.toThrow(DatabaseUnavailableError);
  await restarted();

  expect(logged.mock.lastCall[1].reason).toContain("call stack size exceeded");
});
