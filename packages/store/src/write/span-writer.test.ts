import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { DatabaseUnavailableError } from "../database/unavailable.ts";
import {
  attempt,
  call,
  DAY,
  foreignCall,
  messages,
  model,
  run,
  spansOf,
  traceIdOf,
} from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { StoreBusyError } from "./span-writer.ts";

const t = useTestStore();
const summary = (more = {}) => t.store.getSummary({ project: t.project, ...more });
const toolCalls = async () =>
  (await t.store.getTools({ project: t.project })).tools.map(({ name, calls }) => [name, calls]);
const children = (from: number, count: number, attributes = {}) =>
  spansOf(...Array.from({ length: count }, (_, i) => ({ id: from + i, parent: 1, attributes })));

test("a span is stored once, whether it repeats in a request or across them", async () => {
  expect(await t.store.isEmpty()).toBe(true);
  expect(await t.write({ id: 1 }, { id: 1 })).toEqual({ stored: 1, duplicates: 1, refusals: [] });
  expect(await t.write({ id: 1 }, { id: 2 })).toEqual({ stored: 1, duplicates: 1, refusals: [] });

  const trace = await t.store.getTrace({ project: t.project, traceId: traceIdOf(1) });
  expect(trace.spans.map((span) => span.name)).toEqual(["span 1", "span 2"]);
  expect(await t.store.isEmpty()).toBe(false);
});

test("a late span turns a model call into a wrapper and gives a call its agent", async () => {
  await t.write(
    { id: 2, parent: 1, attributes: model(100, 10) },
    { id: 4, parent: 2, attributes: foreignCall("search") },
  );
  await t.compact();
  await t.write(
    { id: 3, parent: 2, attributes: model(90, 9) },
    { id: 1, attributes: run("buyer") },
  );

  const figures = { traces: 1, spans: 4, modelCalls: 1, inputTokens: 90, toolCalls: 1 };
  expect(await summary({ agent: "buyer" })).toMatchObject(figures);
  expect(await summary({ agent: "" })).toMatchObject({ traces: 0, spans: 0, inputTokens: 0 });
});

test("a framework's span gives way to Belay's, but a reused call id is still two calls", async () => {
  const id = { [Attr.toolCallId]: "call-1" };
  await t.write(
    { id: 1, attributes: foreignCall("pay", id) },
    { id: 2, attributes: foreignCall("pay", id) },
  );
  expect(await toolCalls()).toEqual([["pay", 2]]);

  await t.write({ id: 3, attributes: call("pay", "unknown", id) });
  expect(await toolCalls()).toEqual([["pay", 1]]);
  const rows = await t.database.prisma.toolCall.findMany({ where: await t.where() });
  expect(rows.map((row) => row.outcome)).toEqual(["unknown"]);
});

test("a call is grouped by the masked message of its first failed attempt", async () => {
  const error = `HTTP 503 for "sku-9" after 1.5s, request 7f3a-11`;
  await t.write({ id: 1, attributes: call("search") });
  await t.write({ id: 2, parent: 1, error, attributes: attempt("search", "api", "transient") });

  const [row] = await t.database.prisma.toolCall.findMany({ where: await t.where() });
  expect(row.errorGroup).toBe("HTTP 503 for <text> after <n>, request <n>");
});

test("two processes can take turns at a large trace that both have cached", async () => {
  const stores = [t.store, t.anotherStore()];
  for (let turn = 0; turn < 4; turn++) {
    await stores[turn % 2].writeSpans(t.project, children(2 + 100 * turn, 150, model(1)));
  }
  await t.write({ id: 1, attributes: run("buyer") });

  expect(await summary({ agent: "buyer" })).toMatchObject({ spans: 451, inputTokens: 450 });
});

test("a cached trace that was deleted and begun again is read afresh", async () => {
  await t.store.writeSpans(t.project, children(2, 150));
  await t.database.prisma.agentTrace.deleteMany({ where: await t.where() });
  await t.anotherStore().writeSpans(t.project, children(2, 1));

  expect(await t.store.writeSpans(t.project, children(2, 150))).toMatchObject({ stored: 149 });
});

test("a cached trace that was deleted starts again with what is sent next", async () => {
  await t.write({ id: 2, parent: 1, attributes: model(1, 0, messages("erased")) });
  await t.store.deleteTrace({ project: t.project, traceId: traceIdOf(1) });
  await t.write({ id: 3, parent: 1, at: DAY, attributes: model(5) });

  const { traces } = await t.store.listTraces({ project: t.project });
  expect(traces).toMatchObject([{ spanCount: 1, inputTokens: 5, request: null }]);
  expect(await summary()).toMatchObject({ traces: 1, spans: 1, inputTokens: 5 });
});

test("the first request and last response stand, whichever process stored them", async () => {
  const stores = [t.store, t.anotherStore()];
  for (const [turn, at] of [3, 1, 5, 2, 4].entries()) {
    const attributes = model(1, 1, messages(`asked ${at}`, `answered ${at}`));
    await stores[turn % 2].writeSpans(t.project, spansOf({ id: at, parent: 9, at, attributes }));
  }

  const { traces } = await t.store.listTraces({ project: t.project });
  expect(traces).toMatchObject([{ request: "asked 1", response: "answered 5" }]);
});

test("a deep chain in one large request is stored whole", async () => {
  const chain = Array.from({ length: 5000 }, (_, i) => ({ id: i + 2, parent: i + 1 }));
  await t.write(...chain.reverse(), { id: 1, attributes: run("buyer") });

  expect(await summary({ agent: "buyer" })).toMatchObject({ traces: 1, spans: 5001 });
});

test("spans past a trace's limit are refused with the reason, and others are kept", async () => {
  const store = t.anotherStore({ spansPerTrace: 3 });
  await store.writeSpans(t.project, children(2, 2));

  const spans = [...children(2, 5), ...spansOf({ trace: 2, id: 1 })];
  expect(await store.writeSpans(t.project, spans)).toEqual({
    stored: 2,
    duplicates: 2,
    refusals: [{ reason: expect.stringContaining("3 spans"), spans: 2 }],
  });
});

test("series past a day's limit count as other, and corrections follow them there", async () => {
  const store = t.anotherStore({ seriesPerDay: 3 });
  const write = (...specs) => store.writeSpans(t.project, spansOf(...specs));
  await write({ id: 1, attributes: foreignCall("first") });
  await write(
    { id: 2, attributes: foreignCall("second") },
    { id: 3, attributes: foreignCall("third") },
  );
  await write({ id: 4, parent: 2, attributes: call("second") });
  await write({ id: 5, at: DAY, attributes: foreignCall("third") });

  expect(await toolCalls()).toEqual([
    ["other", 2],
    ["first", 1],
    ["third", 1],
  ]);
  expect(await summary()).toMatchObject({ traces: 1, spans: 5, toolCalls: 4 });
});

test("two processes share a day's room for series", async () => {
  const [one, other] = [t.anotherStore({ seriesPerDay: 5 }), t.anotherStore({ seriesPerDay: 5 })];
  const turns = [one, other, one, other, other];
  for (const [index, tool] of ["first", "second", "third", "fourth", "third"].entries()) {
    const spans = spansOf({ id: index + 1, attributes: foreignCall(tool) });
    await turns[index].writeSpans(t.project, spans);
  }

  expect(Object.fromEntries(await toolCalls())).toEqual({
    first: 1,
    second: 1,
    third: 2,
    other: 1,
  });
});

test("text that PostgreSQL cannot hold is cleaned and cut", async () => {
  const long = Array.from({ length: 9000 }, (_, i) => String.fromCodePoint(0x4e00 + i)).join("");
  const [text, agent] = [`a\0b\ud800${long}`, `"{x\\},`];
  const labels = { [Attr.agentName]: agent, [Attr.sessionId]: text, [Attr.servedBy]: text };
  await t.write({ id: 1, name: text, error: text, attributes: call(text, "failed", labels) });

  const stored = `a\uFFFDb\uFFFD${long.slice(0, 195)}…`;
  const { traces } = await t.store.listTraces({ project: t.project, tool: stored, agent });
  expect(traces).toMatchObject([{ name: stored, sessionId: stored }]);
});

test("a request that the database rejects does not fail those coalesced with it", async () => {
  const { prisma } = t.database;
  await prisma.$executeRaw`ALTER TABLE "AgentTrace" ADD CONSTRAINT picky CHECK (name <> 'bad')`;
  const names = ["good", "good", "good", "bad", "good"];
  const writes = names.map((name, i) => t.write({ trace: i + 1, id: 1, name }));

  const results = await Promise.allSettled(writes);
  expect(results.map(({ status }) => (status === "fulfilled" ? "good" : "bad"))).toEqual(names);
  expect(await summary()).toMatchObject({ traces: 4 });
});

test("a full queue turns a write away until there is room", async () => {
  const store = t.anotherStore({ queuedSpans: 2 });
  const first = store.writeSpans(t.project, children(2, 2));

  await expect(store.writeSpans(t.project, children(4, 1))).rejects.toThrow(StoreBusyError);
  await first;
  expect(await store.writeSpans(t.project, children(4, 1))).toMatchObject({ stored: 1 });
});

test("nothing is written while the disk is nearly full", async () => {
  const ensureRoomToWrite = () => {
    throw new DatabaseUnavailableError("The disk is full.");
  };
  const writing = t.anotherStore({}, { ensureRoomToWrite }).writeSpans(t.project, children(2, 1));

  await expect(writing).rejects.toThrow(DatabaseUnavailableError);
  expect(await summary()).toMatchObject({ spans: 0 });
});
