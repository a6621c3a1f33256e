import { defineTool } from "@belay/sdk";
import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { attempt, call, DAY, foreignCall, HOUR, MINUTE, T0 } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { readPeriods, sampleCalls } from "./sample-calls.ts";

const t = useTestStore();
const scope = () => ({
  project: t.project,
  tool: "stock",
  from: new Date(T0),
  to: new Date(T0 + 3 * DAY),
});
const tuning = (more = {}) =>
  t.store.getTuning({ ...scope(), settings: { strategies: [] }, ...more });

function announce(hash, timeoutMs) {
  const { policy } = defineTool({ name: "stock", effect: "read", timeoutMs, run: () => 1 });
  const document = { formatVersion: 1, name: "stock", version: "1", description: "", policy };
  return t.store.putPolicy({ project: t.project, hash }, document);
}

let traces = 0;
const calls = (count, specOf) =>
  t.write(
    ...Array.from({ length: count }, (_, index) => {
      const { policy = "a", outcome = "ok", ...times } = specOf(index);
      const span = { trace: ++traces, ...times };
      return [
        { ...span, id: 1, attributes: call("stock", outcome, { [Attr.policy]: policy }) },
        { ...span, id: 2, parent: 1, attributes: attempt("stock", "primary") },
      ];
    }).flat(),
  );

test("says why it has no prediction, until it has one", async () => {
  expect(await tuning()).toMatchObject({ state: "no_calls", prediction: null });
  await t.write({ id: 1, trace: ++traces, attributes: foreignCall("stock") });
  expect(await tuning()).toMatchObject({ state: "third_party", calls: 1 });
  await calls(50, (index) => ({ at: index * MINUTE, outcome: index === 0 ? "invalid" : "ok" }));
  expect(await tuning()).toMatchObject({ state: "no_policy", policy: "a" });
  await announce("a", 1000);
  expect(await tuning()).toMatchObject({ state: "too_few", sampledCalls: 49 });
  await calls(1, () => ({ at: DAY }));
  expect(await tuning()).toMatchObject({ state: "ready", sampledCalls: 50, calls: 52 });
  await calls(1, () => ({ at: DAY }));
  expect(await tuning()).toMatchObject({ sampledCalls: 51, prediction: { heldCalls: 0 } });
});

test("replays the calls of the latest policy, or of the one that is named", async () => {
  await Promise.all([announce("a", 1000), announce("b", 2000)]);
  await calls(180, (index) => ({ at: index * MINUTE, ms: 10 }));
  await calls(60, (index) => ({ at: DAY + index * MINUTE, ms: 70, policy: "b" }));
  expect(await tuning()).toMatchObject({
    policies: [
      { hash: "b", share: expect.closeTo(0.25) },
      { hash: "a", share: expect.closeTo(0.75) },
    ],
    sampledCalls: 60,
    prediction: { recorded: { p95Ms: 70 } },
  });
  expect(await tuning({ policy: "a" })).toMatchObject({
    sampledCalls: 180,
    prediction: { recorded: { p95Ms: 10 } },
  });
});

test("samples in proportion to the traffic, and samples again for a policy that is new", async () => {
  await announce("b", 2000);
  await calls(1000, (index) => ({ at: index * 2 * MINUTE, ms: 10 }));
  await calls(3000, (index) => ({ at: 2 * DAY + index * 1000, ms: 20 }));
  await calls(60, (index) => ({ at: 2 * DAY + 5 * HOUR + index * 1000, policy: "b" }));

  const context = {
    prisma: t.database.prisma,
    projects: { idToRead: async () => (await t.where()).projectId },
  };
  const sample = await sampleCalls(context, scope(), await readPeriods(context, scope()), 203);
  expect(sample).toHaveLength(203);
  expect(sample.filter(({ durationMs }) => durationMs === 20)).toHaveLength(150);
  expect(new Set(sample.map(({ startedMs }) => Math.floor(startedMs / HOUR))).size).toBeGreaterThan(
    30,
  );
  expect(await tuning()).toMatchObject({ policy: "b", calls: 4060, sampledCalls: 60 });
});
