import { expect, test } from "vitest";
import { LAYOUT } from "./layout.ts";
import { traceIdOf } from "./test-support/spans.ts";
import { useTestStore } from "./test-support/test-store.ts";

const t = useTestStore();

test("every table is in the layout", async () => {
  const tables = await t.database.prisma.$queryRaw`
    SELECT tablename::text AS name FROM pg_tables
    WHERE schemaname = current_schema() AND tablename <> '_prisma_migrations'`;

  expect(tables.map(({ name }) => name).sort()).toEqual(Object.keys(LAYOUT).sort());
});

test("every unique key has its table's distribution column, and no key is foreign", async () => {
  const { prisma } = t.database;
  const keys = await prisma.$queryRaw`
    SELECT relname::text AS table, indexrelid::regclass::text AS name, ARRAY(
      SELECT attname::text FROM pg_attribute
      WHERE attrelid = indrelid AND attnum = ANY (indkey[:indnkeyatts - 1])) AS columns
    FROM pg_index JOIN pg_class ON oid = indrelid
    WHERE relnamespace = current_schema()::regnamespace AND (indisunique OR indisexclusion)`;

  for (const [table, column] of Object.entries(LAYOUT).filter(([, column]) => column)) {
    const own = keys.filter((key) => key.table === table);
    expect(own, table).not.toEqual([]);
    for (const { name, columns } of own) expect(columns, name).toContain(column);
  }
  const foreign = await prisma.$queryRaw`
    SELECT conname::text FROM pg_constraint
    WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`;
  expect(foreign).toEqual([]);
});

test("a chunk, skeleton or rollup from a newer Belay is refused", async () => {
  const { prisma } = t.database;
  const { project } = t;
  await t.write({ id: 1 });
  await t.compact();
  const [where, newer] = [await t.where(), Uint8Array.of(9)];
  await prisma.spanChunk.updateMany({ where, data: { spans: newer, skeleton: newer } });
  await prisma.rollup.updateMany({ where, data: { tally: Uint8Array.of(0, 9) } });

  const refusal = /format 9.*Upgrade Belay/;
  await expect(t.store.getTrace({ project, traceId: traceIdOf(1) })).rejects.toThrow(refusal);
  await expect(t.write({ id: 2 })).rejects.toThrow(refusal);
  await expect(t.store.getSummary({ project })).rejects.toThrow(refusal);
});
