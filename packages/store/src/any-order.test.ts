import type { IncomingSpan } from "@belay/ingest";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unpackChain } from "./formats/chain.ts";
import { Tally } from "./rollups/tally.ts";
import { arbitrarySpans } from "./test-support/arbitrary-spans.ts";
import { recount, type Slice } from "./test-support/recount.ts";
import { DAY, MINUTE, T0 } from "./test-support/spans.ts";
import { useTestStore } from "./test-support/test-store.ts";

const t = useTestStore();

const BATCHES = 8;
const minute = fc.nat((3 * DAY) / MINUTE).map((minutes) => T0 + minutes * MINUTE);

const scenario = arbitrarySpans.chain((spans) =>
  fc.record({
    spans: fc.shuffledSubarray(spans, { minLength: spans.length }),
    /** The batches that each span is sent in: more than one is a resend. */
    sentIn: fc.array(fc.array(fc.nat(BATCHES - 1), { minLength: 1, maxLength: 2 }), {
      minLength: spans.length,
      maxLength: spans.length,
    }),
    after: fc.array(fc.constantFrom("go on", "go on", "wait", "compact"), { minLength: BATCHES }),
    edges: fc.tuple(minute, minute),
  }),
);

test("any order, batching and resending gives the figures of a plain calculation", async () => {
  const stores = [t.store, t.anotherStore(), t.store];
  const property = fc.asyncProperty(scenario, async ({ spans, sentIn, after, edges }) => {
    t.nextProject();
    await t.store.writeSpans(t.project, spans.toReversed());
    const inOneGo = await everythingStored();

    t.nextProject();
    const writes = [];
    const compactions = [];
    for (let batch = 0; batch < BATCHES; batch++) {
      const sent = spans.flatMap((span, i) => sentIn[i].filter((b) => b === batch).map(() => span));
      writes.push(stores[batch % stores.length].writeSpans(t.project, sent));
      if (after[batch] !== "go on") await Promise.all(writes);
      if (after[batch] === "compact") compactions.push(t.compact());
    }
    const results = await Promise.all(writes);
    expect(results.reduce((sum, result) => sum + result.stored, 0)).toBe(spans.length);

    const part = { fromMs: Math.min(...edges), toMs: Math.max(...edges) };
    const all = { fromMs: T0, toMs: T0 + 4 * DAY };
    for (const slice of [all, part, { ...all, agent: "buyer" }, { ...part, release: "1.1" }]) {
      await expectRecount(spans, slice);
    }
    await Promise.all(compactions);
    expect(await everythingStored()).toEqual(inOneGo);
    await expectRecount(spans, part);
  });
  await fc.assert(property, { seed: 20260304, numRuns: 40, endOnFailure: true });
}, 240_000);

async function expectRecount(spans: IncomingSpan[], slice: Slice) {
  const { fromMs, toMs, ...labels } = slice;
  const query = { project: t.project, from: new Date(fromMs), to: new Date(toMs), ...labels };
  const expected = recount(spans, slice);

  const summary = await t.store.getSummary(query);
  expect(summary).toMatchObject(expected.totals);
  if (Object.keys(labels).length === 0) {
    expect(summary.traces).toBe(expected.traces);
    expect((await t.store.listTraces(query)).traces).toHaveLength(expected.traces);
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
async function everythingStored() {
  await t.compact();
  const { prisma } = t.database;
  const where = await t.where();
  const omit = { projectId: true };
  const series = await prisma.series.findMany({ where, omit });
  const labelsOf = new Map(series.map(({ seriesId, ...labels }) => [seriesId, labels]));

  const rollups = new Map();
  for (const { seriesId, tier, minute, tally } of await prisma.rollup.findMany({ where })) {
    const sums = new Tally().mergeBytes(tally);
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
