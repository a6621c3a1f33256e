import { expect, test } from "vitest";
import { traceIdOf } from "./test-support/spans.ts";
import { useTestStore } from "./test-support/test-store.ts";

const t = useTestStore();

/** Null for a table that every node has a copy of. */
const DISTRIBUTED_BY = {
  Project: null,
  AgentTrace: "traceId",
  SpanChunk: "traceId",
  ToolCall: "traceId",
  Series: "seriesId",
  SeriesDay: "seriesId",
  Rollup: "seriesId",
  RollupDelta: "id",
  JournalEntry: "projectId",
  Handoff: "projectId",
  HandoffEvent: "projectId",
  Policy: "projectId",
  Meeting: "projectId",
  ActionItem: "projectId",
  ReviewSnapshot: "projectId",
  Feedback: "traceId",
  Objective: "projectId",
  Alert: "projectId",
  Destination: "projectId",
  Delivery: "projectId",
  OverdueNotice: "projectId",
};

test("every unique key has its table's distribution column, and no key is foreign", async () => {
  const { prisma } = t.database;
  const keys = await prisma.$queryRaw`
    SELECT tablename::text AS table, indexdef FROM pg_indexes
    WHERE schemaname = current_schema() AND indexdef LIKE 'CREATE UNIQUE%'
      AND tablename <> '_prisma_migrations'`;

  expect(new Set(keys.map((key) => key.table))).toEqual(new Set(Object.keys(DISTRIBUTED_BY)));
  for (const { table, indexdef } of keys.filter((key) => DISTRIBUTED_BY[key.table])) {
    expect(indexdef).toMatch(new RegExp(`\\(.*\\b${DISTRIBUTED_BY[table]}\\b`));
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
