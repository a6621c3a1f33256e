import { expect, test } from "vitest";
import { pruneStep } from "../journal/sweep.ts";
import { InvalidSettingsError } from "../settings.ts";
import { useHousekeeping } from "../test-support/housekeeping.ts";
import { journalOf, unknown } from "../test-support/journal.ts";
import { call, DAY, MINUTE, run, spansOf, T0, traceIdOf } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { expireRollups } from "./expire-rollups.ts";

const t = useTestStore();
const { goToDay, keep, rebuild, storedTraces, summary, traceKey } = useHousekeeping(t);
const { put, handoff } = journalOf(t);

const onDay = (day, trace, tool = "search") => ({
  trace,
  id: day + 1,
  at: day * DAY,
  attributes: call(tool),
});

test("traces expire only once a period is set, and their charts stay", async () => {
  await t.write(onDay(0, 1), onDay(8, 2));
  goToDay(10);
  await t.store.enforceRetention();
  expect(await storedTraces()).toEqual([1, 2]);

  await keep(2);

  expect(await storedTraces()).toEqual([2]);
  const where = await t.where();
  const { spanChunk, toolCall } = t.database.prisma;
  expect([await spanChunk.count({ where }), await toolCall.count({ where })]).toEqual([1, 1]);
  expect(await rebuild()).toMatchObject({ traces: 1, repairedRollups: 0 });
  expect(await summary()).toMatchObject({ traces: 2, toolCalls: 2 });
  const listed = (await t.store.listProjects()).find(({ name }) => name === t.project);
  expect(listed.firstTraceAt).toBe(new Date(T0).toISOString());
});

test("a resend is refused with the reason, by a process that had not heard, and after switching off", async () => {
  const other = t.anotherStore();
  const old = spansOf(onDay(0, 1));
  await other.writeSpans(t.project, old);
  goToDay(10);
  await keep(2);
  await keep(null);

  const result = await other.writeSpans(t.project, [...old, ...spansOf(onDay(1, 1))]);

  const reason = expect.stringMatching(/before 2026-03-05.*retention/);
  expect(result).toEqual({ stored: 1, duplicates: 0, refusals: [{ reason, spans: 1 }] });
  expect(await summary()).toMatchObject({ spans: 2 });
});

test("a trace stays whole until its latest span has expired", async () => {
  await t.write(onDay(0, 1), onDay(5, 1), onDay(1, 2));
  goToDay(6);
  await keep(1);
  expect((await t.store.getTrace(traceKey(1))).spans).toHaveLength(2);
  expect(await storedTraces()).toEqual([1]);

  goToDay(7);
  await t.store.enforceRetention();
  expect(await storedTraces()).toEqual([]);
});

test("rollups expire in every tier, with their pending deltas and their series", async () => {
  const tight = t.anotherStore({ seriesPerDay: 5 });
  await tight.writeSpans(t.project, spansOf(onDay(0, 1, "old"), onDay(0, 2, "crowded out")));
  await t.compact();
  await t.write(onDay(1, 3, "pending"), onDay(8, 4, "new"));
  goToDay(10);

  await keep(1, 2);
  await t.compact();

  expect(await summary()).toMatchObject({ traces: 1, toolCalls: 1 });
  const { rollup, seriesDay } = t.database.prisma;
  const where = await t.where();
  const day = T0 / DAY + 8;
  expect(await rollup.count({ where: { ...where, minute: { lt: day * 1440 } } })).toBe(0);
  expect(await seriesDay.count({ where: { ...where, day: { lt: day } } })).toBe(0);
  const { tools } = await t.store.getFilterOptions({ project: t.project });
  expect(tools.filter((tool) => tool !== "other")).toEqual(["new"]);
});

test("a day that is half deleted never counts what lies outside the range", async () => {
  const everyMinute = Array.from({ length: 1440 }, (_, minute) => minute);
  await t.write(
    ...everyMinute.map((m) => ({ id: m + 1, at: m * MINUTE, attributes: call("price") })),
  );
  await t.compact();
  const range = { project: t.project, from: new Date(T0 + 314 * MINUTE), to: new Date(T0 + DAY) };
  const { prisma } = t.database;
  const { projectId } = await t.where();
  await prisma.project.update({ where: { id: projectId }, data: { rollupRetentionDays: 1 } });
  goToDay(5);

  const counts = new Set();
  for await (const _ of expireRollups({ prisma, projectId })) {
    counts.add((await t.store.getSummary(range)).toolCalls);
    counts.add((await t.store.getTools(range)).total.calls);
  }
  expect(counts).toEqual(new Set([1440 - 314, 0]));
});

test("an unresolved handoff and its trace stay, and a resolved one and feedback expire", async () => {
  const of = (trace) =>
    unknown({ brief: { queue: "q", arguments: "{}", history: [], traceId: traceIdOf(trace) } });
  const [open, resolved] = [of(1), of(2)];
  await t.write(onDay(0, 1), onDay(0, 2));
  await put(open, resolved);
  const { project } = t;
  await t.store.resolveHandoff({ project, id: resolved.id, actor: "a", resolution: "happened" });
  for (const trace of [1, 2, 3]) await t.store.addFeedback({ ...traceKey(trace), success: false });
  goToDay(100);
  await t.store.addFeedback({ ...traceKey(4), success: false });
  await pruneStep(t.database.prisma, Date.now());

  await keep(1, 1);

  expect(await storedTraces()).toEqual([1]);
  expect(await handoff(open)).toMatchObject({ state: "open" });
  expect(await handoff(resolved)).toBeNull();
  const where = await t.where();
  expect(await t.database.prisma.handoffEvent.count({ where })).toBe(1);
  const feedback = await t.database.prisma.feedback.findMany({ where });
  expect(feedback.map(({ traceId }) => traceId.at(-1)).sort()).toEqual(["1", "4"]);
});

test("a review of expired days says so, and claims no measured availability", async () => {
  await t.write(
    { id: 1, attributes: run("buyer") },
    { id: 2, parent: 1, attributes: call("pay", "failed") },
  );
  goToDay(30);
  const review = () =>
    t.store.getReview({ project: t.project, from: new Date(T0), to: new Date(T0 + DAY) });
  expect((await review()).availability).toMatchObject([{ measured: 0 }]);

  await keep(2);

  expect(await review()).toMatchObject({
    summary: expect.stringContaining("Traces before 2026-03-05"),
    availability: [],
    tools: [{ name: "pay" }],
  });
});

test("charts cannot be kept for less time than traces", async () => {
  await keep(30, 60);
  for (const changes of [{ traceRetentionDays: 61 }, { traceRetentionDays: null }]) {
    await expect(t.store.updateSettings(t.project, changes)).rejects.toThrow(InvalidSettingsError);
  }
  expect(await t.store.getSettings({ project: t.project })).toMatchObject({
    traceRetentionDays: 30,
  });
});
