import { expect, it, vi } from "vitest";
import { defineTool, defineUndeclaredTool } from "../index.ts";
import { fails } from "../test-support/harness.ts";
import { writeWorld } from "../writes/test-support/write-harness.ts";

const readThat = (error) =>
  defineTool({ name: "find", effect: "read", onFailure: { error }, run: fails(400) });

it("gives a read that fails again the handoff that is open, until that is resolved", async () => {
  const { clock, journal } = writeWorld();
  const tool = readThat("handoff");
  const call = async (id) => (await clock.run(tool.call({ id }))).handoffId;
  const first = await call("a");

  expect(await call("a")).toBe(first);
  expect(await call("b")).not.toBe(first);
  journal.resolve(first, "happened");
  expect(await call("a")).not.toBe(first);
  expect(journal.handoffs).toHaveLength(2);
});

it("queues one retry for a read that fails again", async () => {
  const { clock, journal } = writeWorld();
  const tool = readThat("queue_retry");
  await clock.run(tool.call({}));

  expect(await clock.run(tool.call({}))).toMatchObject({ action: "queue_retry" });
  expect(journal.queued).toHaveLength(1);
});

it("runs an undeclared tool each time, and hands it off once in a session", async () => {
  const { clock, journal } = writeWorld();
  const run = vi.fn(fails(503));
  const tool = defineUndeclaredTool({ name: "theirs", run });
  for (const sessionId of ["s1", "s1", "s2"]) await clock.run(tool.call({}, { sessionId }));

  expect(run).toHaveBeenCalledTimes(3);
  expect(journal.handoffs.map(({ sessionId }) => sessionId)).toEqual(["s1", "s2"]);
});

it("keeps apart the handoffs of calls that may be for different people", async () => {
  const { clock, journal } = writeWorld();
  const tool = readThat("handoff");
  for (const tenant of ["a", "b"]) await clock.run(tool.call({}, { context: { tenant } }));
  expect(journal.handoffs).toHaveLength(2);
});

it("does not hide an unknown outcome behind a known failure", async () => {
  const { clock, journal } = writeWorld();
  const run = vi.fn(fails(503)).mockImplementationOnce(fails(400));
  const tool = defineUndeclaredTool({ name: "theirs", run });
  for (const _ of [1, 2]) await clock.run(tool.call({}, { sessionId: "s1" }));
  expect(journal.handoffs.map(({ outcomeKnown }) => outcomeKnown)).toEqual([true, false]);
});
