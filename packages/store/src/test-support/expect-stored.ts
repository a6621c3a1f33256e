import type { IncomingSpan } from "@belay/ingest";
import { expect } from "vitest";
import { unpackChain } from "../formats/chain.ts";
import { Tally } from "../rollups/tally.ts";
import { recount, type Slice } from "./recount.ts";
import type { useTestStore } from "./test-store.ts";

type TestStore = ReturnType<typeof useTestStore>;

export async function expectRecount(
  t: TestStore,
  spans: IncomingSpan[],
  slice: Slice,
  isListed = true,
) {
  const { fromMs, toMs, ...labels } = slice;
  const query = { project: t.project, from: new Date(fromMs), to: new Date(toMs), ...labels };
  const expected = recount(spans, slice);

  const summary = await t.store.getSummary(query);
  expect(summary).toMatchObject(expected.totals);
  if (Object.keys(labels).length === 0) {
    expect(summary.traces).toBe(expected.traces);
    if (isListed) expect((await t.store.listTraces(query)).traces).toHaveLength(expected.traces);
  }

  const { tools } = await t.store.getTools(query);
  expect(tools).toHaveLength(expected.tools.length);
  for (const { exact, meanCompleteness, percentiles, meanMs } of expected.tools) {
    const tool = tools.find(({ name }) => name === exact.name);
    expect(tool).toMatchObject(exact);
    expect(tool.meanCompleteness ?? -1).toBeCloseTo(meanCompleteness ?? -1, 5);
    expect(tool.latencyMs.mean).toBeCloseTo(meanMs, 2);
    for (const [name, ms] of Object.entries(percentiles)) {
      expect(Math.abs(tool.latencyMs[name] - ms)).toBeLessThanOrEqual(0.01 * ms);
    }
  }

  const { buckets } = await t.store.getTimeline({ ...query, timeZone: "Asia/Kolkata" });
  const calls = buckets.reduce((sum, bucket) => sum + (bucket.figures?.calls ?? 0), 0);
  expect(calls).toBe(expected.totals.toolCalls);
}

/** The project's derived rows, with whatever is particular to the project left out. */
export async function everythingStored(t: TestStore) {
  await t.compact();
  const { prisma } = t.database;
  const where = await t.where();
  const omit = { projectId: true };
  const series = await prisma.series.findMany({ where, omit });
  const labelsOf = new Map(series.map(({ seriesId, ...labels }) => [seriesId, labels]));

  const rollups = new Map();
  for (const { seriesId, tier, minute, tally } of await prisma.rollup.findMany({ where })) {
    const sums = Tally.read(tally);
    const entries = [...sums.slots()].map((slot) => [slot, sums.get(slot)]);
    const key = JSON.stringify([labelsOf.get(seriesId), tier, minute]);
    if (entries.length > 0) rollups.set(key, Object.fromEntries(entries));
  }
  const traces = await prisma.agentTrace.findMany({
    where,
    omit: { ...omit, incarnation: true, rebuildId: true, isIndexed: true },
    orderBy: { traceId: "asc" },
  });
  const orderBy = [{ traceId: "asc" }, { spanId: "asc" }];
  const calls = (await prisma.toolCall.findMany({ where, omit, orderBy })).map((call) => ({
    ...call,
    seriesId: labelsOf.get(call.seriesId),
    chain: call.chain && unpackChain(call.chain),
  }));
  return { rollups: Object.fromEntries(rollups), traces, calls };
}
