import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { ConflictError } from "../conflict-error.ts";
import { readMigrations } from "../database/migrate.ts";
import { compactStep } from "../rollups/compact.ts";
import { createStore } from "../store.ts";
import { useBareDatabase } from "../test-support/bare-database.ts";
import { inFlight, unknown } from "../test-support/journal.ts";
import { call, run, spansOf } from "../test-support/spans.ts";
import { openTestDatabase } from "../test-support/test-database.ts";
import { decodeBackup, encodeBackup } from "./contents.ts";
import { BATCH_BYTES } from "./copy.ts";
import { loadBackup } from "./load-backup.ts";
import { writeBackup } from "./write-backup.ts";

const project = "shop";
const isEmbedded = !process.env.BELAY_TEST_DATABASE_URL;
const target = useBareDatabase();
let source;
let file;
let rowsAtBackup;

const onSource = (sql) => source.prisma.$queryRawUnsafe(sql);
const decode = (bytes) => decodeBackup(Readable.from([bytes]));
const restore = (bytes, migrations = readMigrations()) =>
  target.withClient(async (client) => loadBackup(client, await decode(bytes), migrations));

/** Every row of every table that the database has, whether or not the backup knows of it. */
async function dump(query) {
  const tables = await query(`
    SELECT tablename::text AS name FROM pg_tables
    WHERE schemaname = 'public' AND tablename <> '_prisma_migrations' ORDER BY 1`);
  const dumped = {};
  for (const { name } of tables) {
    const rows = await query(`SELECT md5(t::text) AS hash FROM "${name}" AS t ORDER BY 1`);
    dumped[name] = rows.map((row) => row.hash);
  }
  return dumped;
}

/** Ends the store afterwards, so that no background work changes a row. */
async function withStore(work) {
  const store = createStore({ ...source, close: async () => {} });
  await work(store).finally(store.close);
}

const traces = (first, count, id = 1) =>
  spansOf(
    ...Array.from({ length: count }, (_, index) => [
      { trace: first + index, id, attributes: run("support") },
      { trace: first + index, id: id + 1, parent: id, attributes: call('say "é"\\', "failed") },
    ]).flat(),
  );

beforeAll(async () => {
  source = await openTestDatabase();
  await withStore(async (store) => {
    await store.writeSpans(project, traces(1, 40));
    while (await compactStep(source.prisma));
    await store.writeSpans(project, traces(41, 40));
    await store.exchangeJournal(project, { nowMs: Date.now(), put: [unknown(), unknown()] });
  });
  // Long values, so that this table is read in several batches.
  for (let version = 1; version <= 12; version++) {
    const document = randomBytes(BATCH_BYTES / 8).toString("hex");
    await source.prisma.reviewSnapshot.create({
      data: { projectId: 1, week: "2026-W10", version, document },
    });
  }
  rowsAtBackup = await dump(onSource);
  file = await buffer(writeBackup(source));
});
beforeEach(target.reset);
afterAll(() => source.close());

describe("a backup", () => {
  test("has every table and every row, and its sequences go on", async () => {
    await restore(file);

    const { manifest } = await decode(file);
    expect(manifest.tables.map(({ name }) => name).sort()).toEqual(
      Object.keys(rowsAtBackup).sort(),
    );
    expect(await dump(target.query)).toEqual(rowsAtBackup);
    const [next] = await target.query(`INSERT INTO "Project" (name) VALUES ('next') RETURNING id`);
    expect(next.id).toBe(2);
  });

  test("is read in batches of a bounded size, though the values are long", async () => {
    const sizes = [];
    for await (const { rows } of (await decode(file)).batches) sizes.push(rows.length);
    expect(Math.max(...sizes)).toBeGreaterThanOrEqual(BATCH_BYTES);
    expect(Math.max(...sizes)).toBeLessThan(1.5 * BATCH_BYTES);
  });

  test("shows one moment, while rows are added, changed, deleted and vacuumed", async () => {
    const before = await dump(onSource);
    const parts = [];
    await withStore(async (store) => {
      for await (const part of writeBackup(source)) {
        const round = parts.push(part);
        await source.prisma.toolCall.deleteMany({ where: { outcome: "failed" } });
        await source.prisma.handoffEvent.deleteMany();
        await source.prisma.$executeRaw`
          UPDATE "ReviewSnapshot" SET document = ${`round ${round}`} WHERE version = ${13 - round}`;
        await source.prisma.$executeRaw`VACUUM "ToolCall", "HandoffEvent", "ReviewSnapshot"`;
        await store.writeSpans(project, traces(round * 5, 20, round * 10));
        await store.exchangeJournal(project, {
          nowMs: Date.now(),
          begin: inFlight(),
          put: [unknown()],
        });
        await compactStep(source.prisma);
        // A failed statement makes the pool replace its connection.
        await expect(onSource("SELECT 1 / 0")).rejects.toThrow("division");
      }
    });

    await restore(Buffer.concat(parts));
    expect(await dump(target.query)).toEqual(before);
    expect(await dump(onSource)).not.toEqual(before);
  });

  test.runIf(isEmbedded)(
    "that is abandoned leaves no trigger, and makes way for the next",
    async () => {
      const triggers = () => onSource("SELECT 1 FROM pg_trigger WHERE tgname LIKE 'snapshot%'");
      const abandoned = writeBackup(source);
      await abandoned.next();
      await expect(writeBackup(source).next()).rejects.toThrow(ConflictError);
      expect(await triggers()).not.toEqual([]);

      await abandoned.return();
      expect(await triggers()).toEqual([]);
      await buffer(writeBackup(source));
    },
  );

  test.runIf(isEmbedded)("fails if crash recovery has emptied its notes", async () => {
    const parts = writeBackup(source);
    await parts.next();
    await source.prisma.$executeRaw`TRUNCATE belay_snapshot.intact`;
    await expect(buffer(parts)).rejects.toThrow("restarted during the backup");
  });
});

describe("a restore", () => {
  const later = {
    name: "99990101000000_later",
    checksum: "c",
    sql: `ALTER TABLE "Project" RENAME name TO title; UPDATE "Project" SET title = upper(title)`,
  };
  const withLater = [...readMigrations(), later];

  async function altered(change) {
    const { manifest, batches } = await decode(file);
    return buffer(encodeBackup(manifest, change(manifest) ?? batches));
  }

  test("by a later Belay loads the schema of the backup, then migrates it", async () => {
    await restore(file, withLater);
    expect(await target.query('SELECT title FROM "Project"')).toEqual([{ title: "SHOP" }]);

    await target.query(`TRUNCATE "${Object.keys(rowsAtBackup).join('", "')}"`);
    await expect(restore(file, withLater)).rejects.toThrow("tables of a later Belay");
    await expect(restore(file)).rejects.toThrow("belongs to a newer Belay");
  });

  test("that fails leaves nothing and can be run again, but not once there is data", async () => {
    await expect(restore(file.subarray(0, -1))).rejects.toThrow("cut short");
    expect(await dump(target.query)).toEqual({});

    await restore(file);
    await expect(restore(file)).rejects.toThrow("already has data");
    expect(await dump(target.query)).toEqual(rowsAtBackup);
  });

  test.each([
    [/newer Belay made it/, ({ migrations }) => void migrations.push(later)],
    [/has changed since/, ({ migrations }) => void Object.assign(migrations[0], { checksum: "c" })],
    [/is not as its migrations/, ({ tables }) => void tables[0].columns.pop()],
    [/is not as its migrations/, ({ tables }) => void Object.assign(tables[0], { name: 'x"; --' })],
    [/belong to no table/, () => [{ table: 999, rows: Buffer.alloc(0) }]],
    [/Cannot restore the table/, () => [{ table: 0, rows: Buffer.from("no row") }]],
  ])("refuses a file with good checksums and wrong contents: %s", async (message, change) => {
    await expect(restore(await altered(change))).rejects.toThrow(message);
    expect(await dump(target.query)).toEqual({});
  });
});
