import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS, periodsOf } from "./periods.ts";
import { reviewSchema } from "./schema.ts";
import { reviewOf } from "./test-support/memory-source.ts";
import { CLUSTERINGS, drawCalls, PERIODS } from "./test-support/traffic.ts";

const timeOn = (day) => PERIODS.before.from + day * DAY_MS;
const hoursFrom = (day, time) => Math.abs(Date.parse(time) - timeOn(day)) / HOUR_MS;
const between = (from, to, levels) => (day) => (day >= from && day < to ? levels : {});
const review = (levelsOn, traffic = {}) =>
  reviewOf({ stock: drawCalls(1, { ...traffic, levelsOn }) });
const told = ({ findings }) => findings.map(({ kind, metric }) => `${kind} ${metric}`);

test.each([
  [{ failure: 0.2 }, "regression failure_rate"],
  [{ fallback: 0.3 }, "regression fallback_rate"],
  [{ fallback: 0.01 }, "improvement fallback_rate"],
  [{ partial: 0.4 }, "regression completeness"],
  [{ medianMs: 400 }, "regression latency"],
  [{ medianMs: 100 }, "improvement latency"],
])("a week of %j is one finding", async (levels, finding) => {
  const written = await review(between(7, 14, levels));
  expect(told(written)).toEqual([finding]);
  expect(reviewSchema.parse(JSON.parse(JSON.stringify(written)))).toEqual(written);
});

test("a regression says when it began, and carries its effects with it", async () => {
  const { findings } = await review(between(10.5, 14, { fallback: 0.5, medianMs: 500 }));
  expect(findings).toMatchObject([
    { metric: "fallback_rate", endedAt: null, related: [{ percentile: 95 }, { percentile: 50 }] },
  ]);
  expect(hoursFrom(10.5, findings[0].beganAt)).toBeLessThanOrEqual(2);
});

test("a bad spell of two days says when it ended", async () => {
  const { findings } = await review(between(9, 11, { failure: 0.4 }));
  expect(findings).toMatchObject([{ kind: "regression" }]);
  expect(hoursFrom(11, findings[0].endedAt)).toBeLessThanOrEqual(2);
});

test("a change that is real but small is not reported", async () => {
  const levelsOn = (day) => ({ failure: day < 7 ? 0.3 : 0.35 });
  expect(told(await review(levelsOn, { calls: 8000 }))).toEqual([]);
});

test.each([
  [9.25, { failure: 1 }, "outage failure_rate"],
  [2.25, { failure: 1 }, "earlier_outage failure_rate"],
  [2.25, { medianMs: 5000 }, "earlier_outage latency"],
])("three hours from day %d of %j are an outage, and no more", async (day, levels, finding) => {
  const written = await review(between(day, day + 0.125, levels));
  expect(told(written)).toEqual([finding]);
  expect(hoursFrom(day, written.findings[0].beganAt)).toBe(0);
  expect(hoursFrom(day + 0.125, written.findings[0].endedAt)).toBe(0);
});

test("last week's outage does not hide this week's regression", async () => {
  const levelsOn = (day) => ({ failure: day >= 2 && day < 2.25 ? 1 : day < 7 ? 0.02 : 0.07 });
  expect(told(await review(levelsOn))).toEqual([
    "regression failure_rate",
    "earlier_outage failure_rate",
  ]);
});

test("an outage that lasts to the end has no end", async () => {
  const { findings } = await review(between(13.7, 14, { failure: 1 }));
  expect(findings).toMatchObject([{ kind: "outage", endedAt: null }]);
});

test("what happens every night is no outage", async () => {
  expect(told(await review((day) => (day % 1 < 0.1 ? { fallback: 0.9 } : {})))).toEqual([]);
});

test("one huge session that fails is neither an outage nor a regression", async () => {
  const calls = drawCalls(1);
  const loop = Array.from({ length: 500 }, (_, index) => ({
    ...calls[0],
    atMs: timeOn(9) + index * 1000,
    session: -1,
    failed: 1,
  }));
  expect(await reviewOf({ stock: [...calls, ...loop] })).toMatchObject({
    findings: [],
    undecided: [{ tool: "stock", reason: "few_sessions" }],
  });
});

test("a few huge sessions do not drown a change in all the others", async () => {
  const traffic = { ...CLUSTERINGS["a few huge sessions"], troubled: 1, latencySpread: 0 };
  const written = await review(between(7, 14, { failure: 0.2 }), traffic);
  expect(told(written)).toEqual(["regression failure_rate"]);
});

test("more calls than are read are tested on a sample, and reported in full", async () => {
  const levelsOn = (day) => ({ failure: day >= 3.02 && day < 3.04 ? 1 : day < 7 ? 0.05 : 0.1 });
  const written = await review(levelsOn, { calls: 40_000 });
  expect(told(written)).toEqual(["regression failure_rate", "earlier_outage failure_rate"]);
  expect(written.tools[0].after.calls).toBe(40_000);
});

test("a week in progress is compared with the same part of the last", async () => {
  const stock = drawCalls(1, { levelsOn: (day) => ({ failure: day % 7 < 2 ? 0.3 : 0.02 }) });
  const written = await reviewOf({ stock }, periodsOf({}, "UTC", timeOn(9)));
  expect(written).toMatchObject({ inProgress: true, findings: [], undecided: [] });
});

test("too little data is said to be so", async () => {
  const calls = drawCalls(1);
  const { undecided, summary } = await reviewOf({
    fresh: calls.filter(({ atMs }) => atMs >= timeOn(7)),
    rare: drawCalls(2, { calls: 30 }),
    gone: calls.filter(({ atMs }) => atMs < timeOn(7)),
  });
  expect(undecided.map(({ reason }) => reason)).toEqual(["no_baseline", "few_calls", "silent"]);
  expect(summary).toBe("There is too little data to compare.");
});
