import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { DatabaseUnavailableError } from "../database/unavailable.ts";
import { everythingStored } from "../test-support/expect-stored.ts";
import { useHousekeeping } from "../test-support/housekeeping.ts";
import { journalOf, unknown } from "../test-support/journal.ts";
import { call, messages, run, spansOf, traceIdOf } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();
const { goToDay, storedTraces, summary, traceKey } = useHousekeeping(t);
const { put, handoff } = journalOf(t);

const conversation = (trace, sessionId, tool = "search") => [
  { trace, id: 1, attributes: run("buyer", { [Attr.sessionId]: sessionId, ...messages("Hi") }) },
  { trace, id: 2, parent: 1, error: "no such customer", attributes: call(tool, "failed") },
];

test("a database that has lost its last trace is not taken for a new one", async () => {
  await t.write({ id: 1 });
  await t.store.deleteTrace(traceKey(1));
  expect(await t.store.isEmpty()).toBe(false);
});

test("a deleted trace leaves the tables as if it had never come, also under other", async () => {
  const tight = t.anotherStore({ seriesPerDay: 5 });
  await tight.writeSpans(t.project, spansOf(...conversation(1, "s"), ...conversation(2, "s", "b")));
  const before = await everythingStored(t);
  await tight.writeSpans(t.project, spansOf(...conversation(3, "s", "c")));
  await t.store.addFeedback({ ...traceKey(3), success: false, comment: "Rude." });
  expect((await t.store.getTools({ project: t.project })).tools).toMatchObject([
    { name: "other", calls: 2 },
    { name: "search", calls: 1 },
  ]);

  expect(await tight.deleteTrace(traceKey(3))).toMatchObject({ traces: 1, spans: 2, feedback: 1 });

  expect(await everythingStored(t)).toEqual(before);
  expect(await t.store.getTrace(traceKey(3))).toBeNull();
  expect(await tight.deleteTrace(traceKey(3))).toBeNull();
});

test("a large trace that another process has cached can be deleted and sent again", async () => {
  const specs = Array.from({ length: 120 }, (_, id) => ({ id: id + 1, attributes: call("a") }));
  await t.write(...specs);
  await t.anotherStore().deleteTrace(traceKey(1));
  expect(await t.write(...specs.slice(0, 7))).toMatchObject({ stored: 7 });
  expect(await summary()).toMatchObject({ traces: 1, toolCalls: 7 });
});

test("a session takes its traces and the text of its resolved handoffs, and nothing else", async () => {
  const sessionId = 'a_%"\\';
  await t.write(
    ...conversation(1, sessionId),
    ...conversation(2, sessionId),
    ...conversation(3, "b"),
  );
  const brief = { queue: "q", arguments: '"private"', request: "private", history: [] };
  const [linked, traceless, open, others] = [
    { traceId: traceIdOf(1) },
    { sessionId },
    { sessionId, traceId: traceIdOf(2) },
    { sessionId: 'abc"\\' },
  ].map((links) => unknown({ brief: { ...brief, ...links } }));
  await put(linked, traceless, open, others);
  const { project } = t;
  for (const { id } of [linked, traceless, others]) {
    await t.store.resolveHandoff({
      project,
      id,
      actor: "a",
      resolution: "happened",
      note: "private",
    });
  }

  expect(await t.store.deleteSession({ project, sessionId })).toEqual({
    traces: 2,
    spans: 4,
    feedback: 0,
    erasedHandoffs: 2,
    openHandoffs: 1,
  });

  expect(await storedTraces()).toEqual([3]);
  const shown = await Promise.all([linked, traceless, open, others].map(handoff));
  expect(shown.map((one) => JSON.stringify(one).includes("private"))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(shown[0]).toMatchObject({ resolution: "happened", resolvedBy: "a" });
});

test("deleting and retention work while the disk is too full for spans", async () => {
  await t.write(...conversation(1, "s"), ...conversation(2, "s"));
  const ensureRoomToWrite = () => {
    throw new DatabaseUnavailableError("nearly full");
  };
  const full = t.anotherStore({}, { ensureRoomToWrite });
  await expect(full.writeSpans(t.project, spansOf({ id: 9 }))).rejects.toThrow("nearly full");

  await full.deleteTrace(traceKey(1));
  expect(await summary()).toMatchObject({ traces: 1 });
  goToDay(5);
  await full.updateSettings(t.project, { traceRetentionDays: 1 });
  await full.enforceRetention();
  expect(await storedTraces()).toEqual([]);
});
