import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { run, T0, traceIdOf } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();
const traceId = traceIdOf(1);
const give = (feedback) => t.store.addFeedback({ project: t.project, traceId, ...feedback });
const arrive = (trace = 1) =>
  t.write({
    trace,
    id: 1,
    at: trace,
    attributes: run("shop", { [Attr.runOutcome]: "completed", [Attr.runSuccess]: true }),
  });
const detail = () => t.store.getTrace({ project: t.project, traceId });

test("feedback may come before its trace, and outranks the output check", async () => {
  await give({ success: false, comment: "Wrong order.", actor: "support" });
  await Promise.all([arrive(1), arrive(2)]);
  expect(await detail()).toMatchObject({
    success: false,
    feedback: [{ comment: "Wrong order.", actor: "support" }],
  });
  const { traces } = await t.store.listTraces({ project: t.project });
  expect(traces.map(({ success }) => success)).toEqual([true, false]);
});

test("the latest decides, by its own time, which cannot be in the future", async () => {
  await arrive();
  await give({ id: "ahead", success: true, at: new Date("2999-01-01") });
  await give({ id: "now", success: false });
  await give({ id: "delayed", success: true, at: new Date(T0) });
  const { feedback, success } = await detail();
  expect([feedback.map(({ id }) => id), success]).toEqual([["delayed", "ahead", "now"], false]);
  expect((await t.store.listTraces({ project: t.project })).traces[0].success).toBe(false);
});

test("it is stored once under its id, without secrets", async () => {
  await arrive();
  const feedback = { id: "one", success: true, comment: "\0\ud800 password=hunter2" };
  await Promise.all([give(feedback), give(feedback)]);
  expect(await give({ id: "one", success: false })).toEqual({ id: "one" });
  const stored = (await detail()).feedback;
  expect(stored).toMatchObject([{ id: "one", success: true }]);
  expect(stored[0].comment).not.toContain("hunter2");
});
