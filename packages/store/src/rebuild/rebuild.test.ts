import { expect, test, vi } from "vitest";
import { Tally } from "../rollups/tally.ts";
import { everythingStored } from "../test-support/expect-stored.ts";
import { useHousekeeping } from "../test-support/housekeeping.ts";
import { call, MINUTE, messages, run, traceIdOf } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();
const { rebuild, rebuildInSteps, summary, traceKey } = useHousekeeping(t);

const GARBAGE = Uint8Array.of(0, 9);

const traces = (count) =>
  Array.from({ length: count }, (_, index) => {
    const common = { trace: index + 1, at: index * MINUTE };
    return [
      { ...common, id: 1, attributes: run("buyer", messages("Hi", "Hello")) },
      { ...common, id: 2, parent: 1, attributes: call(`tool ${index % 110}`) },
    ];
  }).flat();

test("it repairs every derived table, and leaves what people entered", async () => {
  // More traces, series and buckets than one step takes.
  await t.write(...traces(450));
  await t.store.addFeedback({ ...traceKey(1), success: false, comment: "Rude." });
  const sound = await everythingStored(t);

  const { agentTrace, toolCall, spanChunk, rollup, rollupDelta, series, recount } =
    t.database.prisma;
  const where = await t.where();
  const of = (trace) => ({ where: { ...where, traceId: traceIdOf(trace) } });
  await agentTrace.updateMany({
    ...of(1),
    data: { request: "wrong", spanCount: 0, startedAt: new Date(-5) },
  });
  await t.database.prisma.$executeRaw`
    DELETE FROM "AgentTrace" WHERE "projectId" = ${where.projectId} AND "traceId" = ${traceIdOf(2)}::uuid`;
  const real = await toolCall.findFirstOrThrow(of(3));
  await toolCall.deleteMany(of(3));
  await toolCall.createMany({ data: { ...real, traceId: traceIdOf(9999), trouble: [] } });
  await spanChunk.updateMany({ ...of(4), data: { skeleton: GARBAGE } });
  await rollup.deleteMany({ where: { ...where, tier: 15 } });
  await rollup.updateMany({ where: { ...where, tier: 1440 }, data: { tally: GARBAGE } });
  const wrong = new Tally();
  wrong.add(1, 1000);
  const { seriesId } = real;
  await rollup.create({ data: { ...where, seriesId, tier: 1, minute: 5, tally: wrong.toBytes() } });
  const minutes = [real.startedAt.getTime() / MINUTE];
  await series.delete({ where: { seriesId } });
  await series.updateMany({ where: { ...where, kind: "run" }, data: { agent: "wrong" } });
  await rollupDelta.create({
    data: { ...where, seriesIds: [seriesId], minutes, tallies: [wrong.toBytes()] },
  });

  const done = await rebuild();

  expect(done).toMatchObject({ state: "done", traces: 450, unreadableChunks: 0 });
  expect(done.repairedRollups).toBeGreaterThan(450);
  expect(await everythingStored(t)).toEqual(sound);
  expect(await recount.count()).toBe(0);
  expect((await t.store.getTrace(traceKey(1))).feedback).toMatchObject([{ comment: "Rude." }]);
  expect(await t.write({ trace: 4, id: 3 })).toMatchObject({ stored: 1 });
});

test("the charts are whole at every step, and the next process finishes a dropped rebuild", async () => {
  await t.write(...traces(3));
  const steps = await rebuildInSteps();
  for (let spans = 7; spans < 10; spans++) {
    await steps.next();
    await t.write({ trace: spans - 6, id: 3, at: -MINUTE });
    expect(await summary()).toMatchObject({ traces: 3, spans });
  }

  const next = t.anotherStore();

  const isDone = async () =>
    expect(await next.getRebuild({ project: t.project })).toMatchObject({
      state: "done",
      repairedRollups: 0,
    });
  await vi.waitFor(isDone, { timeout: 60_000 });
  expect(await summary()).toMatchObject({ traces: 3, spans: 9 });
});

test("a chunk that cannot be read is reported, kept, and counted as it was", async () => {
  await t.write(...traces(2));
  const where = { ...(await t.where()), traceId: traceIdOf(1) };
  await t.database.prisma.spanChunk.updateMany({ where, data: { spans: GARBAGE } });

  expect(await rebuild()).toMatchObject({ unreadableChunks: 1, repairedRollups: 0 });
  expect(await summary()).toMatchObject({ traces: 2, spans: 4 });
  const trace = await t.database.prisma.agentTrace.findFirst({ where });
  expect(trace).toMatchObject({ request: "Hi", response: "Hello" });
});
