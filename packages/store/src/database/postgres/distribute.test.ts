import { describe, expect, onTestFinished, test } from "vitest";
import { openStore } from "../../store.ts";
import { createCitusDatabase, distributeForTest, isCitus } from "../../test-support/citus.ts";
import { createServerDatabase, runOn } from "../../test-support/server-database.ts";
import { call, run, spansOf, traceIdOf } from "../../test-support/spans.ts";
import { migrate, readMigrations } from "../migrate.ts";
import { withServer } from "./connect-postgres.ts";
import { distribute } from "./distribute.ts";

const server = process.env.BELAY_TEST_DATABASE_URL ?? "";
const onCitus = server !== "" && (await isCitus(server));

async function newDatabase(create) {
  const { url, remove } = await create(server);
  onTestFinished(remove);
  return url;
}

test.runIf(server)("a database without Citus is refused untouched", async () => {
  const url = await newDatabase(createServerDatabase);

  await expect(distribute(url)).rejects.toThrow('Run "CREATE EXTENSION citus"');
  expect(await runOn(url, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
});

describe.runIf(onCitus)("on Citus", () => {
  test("a coordinator without workers is refused", async () => {
    const url = await newDatabase(createServerDatabase);
    await runOn(url, "CREATE EXTENSION citus");

    await expect(distribute(url)).rejects.toThrow("it has no Citus workers");
  });

  test("a database in use keeps its traces, and no copy stays on the coordinator", async () => {
    const url = await newDatabase(createCitusDatabase);
    const store = await openStore({ url });
    onTestFinished(store.close);
    const project = "shop";
    const write = (id, attributes) =>
      store.writeSpans(
        project,
        spansOf(...Array.from({ length: 40 }, (_, n) => ({ trace: n + 1, id, attributes }))),
      );
    await write(1, call("stock"));
    const before = await store.listCalls({ project });

    await distributeForTest(url);

    expect(await store.listCalls({ project })).toEqual(before);
    expect(await write(1, call("stock"))).toMatchObject({ stored: 0, duplicates: 40 });
    await write(2, run("buyer"));
    expect((await store.getTrace({ project, traceId: traceIdOf(7) })).spans).toHaveLength(2);
    const [{ bytes }] = await runOn(url, `SELECT pg_relation_size('"SpanChunk"')::int AS bytes`);
    expect(bytes).toBe(0);
  });

  test("two runs at once distribute each table once, and later migrations apply", async () => {
    const url = await newDatabase(createCitusDatabase);

    const runs = await Promise.all([distribute(url), distribute(url)]);
    expect(runs.filter(({ moved }) => moved.length > 0)).toHaveLength(1);

    const sql = `
      ALTER TABLE "ToolCall" ADD COLUMN cost INTEGER NOT NULL DEFAULT 0;
      CREATE INDEX "ToolCall_cost_idx" ON "ToolCall" (cost);
      CREATE TABLE "Invoice" (id SERIAL PRIMARY KEY);
      ALTER TABLE "Handoff" DROP COLUMN contradicted;`;
    const later = { name: "99990101000000_later", sql, checksum: "0" };
    await withServer(url, (client) => migrate(client, [...readMigrations(), later]));
    expect(await runOn(url, `SELECT cost FROM "ToolCall"`)).toEqual([]);
  });

  test("a table that is distributed by another column is named, and nothing moves", async () => {
    const url = await newDatabase(createCitusDatabase);
    await withServer(url, migrate);
    await runOn(url, `SELECT create_distributed_table('"Feedback"', 'projectId')`);

    await expect(distribute(url)).rejects.toThrow('"Feedback" is distributed by "projectId"');
    expect(await runOn(url, "SELECT FROM pg_dist_partition")).toHaveLength(1);
  });
});
