import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { call, MINUTE, messages, model, run, step, T0, traceIdOf } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { indexTextStep } from "../traces/index-text.ts";
import { InvalidCursorError } from "./cursor.ts";

const t = useTestStore();
const list = (query = {}) => t.store.listTraces({ project: t.project, ...query });
const numbersIn = ({ traces }) => traces.map(({ traceId }) => Number.parseInt(traceId, 16));
const found = async (query) => numbersIn(await list(query)).sort();

test("a trace is named by its outermost run, even one whose clock is behind", async () => {
  const about = {
    [Attr.runOutcome]: "completed",
    [Attr.sessionId]: "s-1",
    [Attr.tags]: ["vip", 'a "b", c'],
  };
  await t.write(
    { id: 4, parent: 3, at: 5, attributes: run("helper", messages("inner")) },
    { id: 5, parent: 3, at: 30, attributes: model(7, 2, messages("first", "thinking")) },
    { id: 6, parent: 3, at: 40, attributes: model(9, 1, messages("second", "It is $5")) },
  );
  expect((await list()).traces).toMatchObject([{ agent: "helper", hasRoot: false }]);
  await t.write(
    { id: 3, parent: 2, at: 10, attributes: step(1) },
    {
      id: 2,
      at: 10,
      ms: 95,
      name: "buy",
      attributes: run("buyer", { ...about, ...messages("Price?") }),
    },
  );

  expect((await list()).traces).toMatchObject([
    {
      name: "buy",
      agent: "buyer",
      sessionId: "s-1",
      tags: about[Attr.tags],
      request: "Price?",
      response: "It is $5",
      startedAt: new Date(T0 + 5).toISOString(),
      durationMs: 100,
      hasRoot: true,
      steps: 1,
      modelCalls: 2,
      inputTokens: 16,
    },
  ]);
  expect(await found({ withAgent: "helper" })).toEqual([1]);
  expect(await found({ agent: "helper" })).toEqual([]);
});

test("pages neither skip nor repeat traces that start together, while new ones arrive", async () => {
  await t.write(...[1, 2, 3, 4].map((trace) => ({ trace, id: 1, at: trace === 1 ? 1 : 0 })));
  const first = await list({ limit: 2 });
  await t.write({ trace: 9, id: 1, at: MINUTE });
  const second = await list({ limit: 2, cursor: first.nextCursor });

  expect([first, second].map(numbersIn)).toEqual([
    [1, 4],
    [3, 2],
  ]);
  expect(second.nextCursor).toBeNull();
  await expect(list({ cursor: "page-2" })).rejects.toThrow(InvalidCursorError);
});

test("tool, outcome and fallback must hold of one call", async () => {
  await t.write(
    { trace: 1, id: 1, attributes: call("search", "failed") },
    { trace: 1, id: 2, attributes: call("pay", "ok", { [Attr.fallbackActivated]: true }) },
    { trace: 2, id: 1, attributes: call("pay", "failed") },
  );

  expect(await found({ tool: "pay" })).toEqual([1, 2]);
  expect(await found({ tool: "pay", outcome: ["failed"] })).toEqual([2]);
  expect(await found({ fallback: true })).toEqual([1]);
  expect(await found({ fallback: true, outcome: ["failed"] })).toEqual([]);
});

test("search takes words as text, in any case, before and after they are indexed", async () => {
  await t.write(
    { trace: 1, id: 1, attributes: run("buyer", messages("Ärger with 50% off C:\\tmp")) },
    { trace: 2, id: 1, attributes: run("buyer", messages("500 off")) },
  );

  for (const unindexed of [2, 0]) {
    const where = { ...(await t.where()), isIndexed: false };
    expect(await t.database.prisma.agentTrace.count({ where })).toBeLessThanOrEqual(unindexed);
    expect(await found({ q: "OFF buyer" })).toEqual([1, 2]);
    for (const q of ["äRGER", "50%", "c:\\t", traceIdOf(1)])
      expect(await found({ q })).toEqual([1]);
    for (const q of ["5_0", "\0", "off sale"]) expect(await found({ q })).toEqual([]);
    while (await indexTextStep(t.database.prisma));
  }
});

test("a range widens to whole minutes and is echoed", async () => {
  await t.write(...[1, 2, 3].map((trace) => ({ trace, id: 1, at: trace * MINUTE })));
  const page = await list({ from: new Date(T0 + 1.5 * MINUTE), to: new Date(T0 + 2.5 * MINUTE) });

  expect(numbersIn(page)).toEqual([2, 1]);
  expect(page).toMatchObject({ from: "2026-03-04T00:01:00.000Z", to: "2026-03-04T00:03:00.000Z" });
  expect(await found({ from: new Date("0001-01-01"), to: new Date("9999-01-01") })).toHaveLength(3);
});

test("one project sees nothing of another", async () => {
  await t.write({ id: 1 }, { trace: 2, id: 1, at: MINUTE });
  expect(await t.store.listProjects()).toContainEqual({
    name: t.project,
    firstTraceAt: "2026-03-04T00:00:00.000Z",
    lastTraceAt: "2026-03-04T00:01:00.000Z",
  });

  t.nextProject();
  expect(await found({})).toEqual([]);
  expect(await t.store.getTrace({ project: t.project, traceId: traceIdOf(1) })).toBeNull();
  expect(await t.write({ id: 1 })).toMatchObject({ stored: 1 });
});
