import { existsSync, statfsSync } from "node:fs";
import { mkdir, mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createDataDir } from "../../test-support/test-database.ts";
import { DatabaseUnavailableError } from "../unavailable.ts";
import { connectEmbedded } from "./connect-embedded.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return { ...fs, statfsSync: vi.fn(fs.statfsSync) };
});

async function emptyDirectory() {
  const directory = await mkdtemp(join(tmpdir(), "belay-test-"));
  onTestFinished(() => rm(directory, { recursive: true }));
  return directory;
}

async function readyDirectory() {
  const directory = await createDataDir();
  onTestFinished(directory.remove);
  return directory;
}

test("a first start that was cut short is begun again, in a private directory", async () => {
  const dataDir = join(await emptyDirectory(), "my données");
  await mkdir(join(dataDir, "pglite.new"), { recursive: true });
  await writeFile(join(dataDir, "pglite.new/PG_VERSION"), "19\n");

  await (await connectEmbedded(dataDir)).close();

  expect(existsSync(join(dataDir, "pglite.new"))).toBe(false);
  expect((await stat(join(dataDir, "pglite"))).mode & 0o777).toBe(0o700);
});

test("a directory is refused while it is open, and has its data after it is closed", async () => {
  const { dataDir } = await readyDirectory();
  const first = await connectEmbedded(dataDir);
  await first.pool.query("CREATE TABLE kept AS SELECT 7 AS n");

  await expect(connectEmbedded(dataDir)).rejects.toThrow("in use by another Belay server");
  await first.close();
  const second = await connectEmbedded(dataDir);

  expect((await second.pool.query("TABLE kept")).rows).toEqual([{ n: 7 }]);
  await second.close();
});

test("a nearly full disk stops writes but not reads, until there is room again", async () => {
  const { dataDir } = await readyDirectory();
  const connection = await connectEmbedded(dataDir);
  const nearlyFull = { ...statfsSync(dataDir), bsize: 4096, bavail: 25_600 };
  vi.mocked(statfsSync).mockReturnValue(nearlyFull);

  expect(connection.ensureRoomToWrite).toThrow(DatabaseUnavailableError);
  expect(connection.ensureRoomToWrite).toThrow("100 MiB are free");
  expect((await connection.pool.query("SELECT 1")).rowCount).toBe(1);

  vi.mocked(statfsSync).mockReset();
  expect(connection.ensureRoomToWrite).not.toThrow();
  await connection.close();
});

test("the space of deleted traces counts as room, though the disk gets none of it back", async () => {
  const { dataDir } = await readyDirectory();
  const { pool, ensureRoomToWrite, close } = await connectEmbedded(dataDir);
  onTestFinished(close);
  await pool.query(`
    INSERT INTO "SpanChunk" ("projectId", "traceId", position, skeleton, tail, spans)
    SELECT 1, gen_random_uuid(), n, '', '', repeat('x', 50000)::bytea FROM generate_series(1, 100) AS n`);
  vi.mocked(statfsSync).mockReturnValue({ ...statfsSync(dataDir), bsize: 2 ** 20, bavail: 510 });
  onTestFinished(() => vi.mocked(statfsSync).mockReset());
  expect(ensureRoomToWrite).toThrow("nearly full");

  await pool.query(`DELETE FROM "SpanChunk" WHERE position < 90`);

  await vi.waitFor(ensureRoomToWrite, { timeout: 60_000 });
});

test.each([
  ["PG_VERSION", "20\n", "was written by PostgreSQL 20, and this Belay embeds PostgreSQL 19"],
  ["PG_VERSION", undefined, "is not a Belay database, or has lost files"],
  ["global/pg_control", "damaged", /cannot start: .*global\/pg_control/],
])("a directory whose %s is %j is refused with the cause", async (file, content, message) => {
  const { dataDir, clusterDir } = await readyDirectory();
  const path = join(clusterDir, file);
  await (content ? writeFile(path, content) : rm(path));

  await expect(connectEmbedded(dataDir)).rejects.toThrow(message);
  await expect(connectEmbedded(dataDir), "the lock is free again").rejects.toThrow(message);
});

test("a file in the directory's place is refused", async () => {
  const file = join(await emptyDirectory(), "file");
  await writeFile(file, "");

  await expect(connectEmbedded(file)).rejects.toThrow(`Cannot use ${file} as the data directory`);
});
