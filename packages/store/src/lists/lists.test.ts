import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { hexId } from "../../../ingest/src/test-support/otlp.ts";
import { InvalidCursorError } from "../queries/cursor.ts";
import {
  attempt,
  call,
  foreignCall,
  MINUTE,
  messages,
  run,
  T0,
  traceIdOf,
} from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { SCAN_LIMIT_SPANS } from "./views.ts";

const t = useTestStore();
const inProject = (query = {}) => ({ project: t.project, ...query });
const COMPLETED = { [Attr.runOutcome]: "completed" };
const numberOf = (hex) => Number.parseInt(hex, 16);

/** Each of these also holds the list to its count. */
async function checked(noun, query, idOf) {
  const rows = (await t.store[`list${noun}`](inProject(query)))[noun.toLowerCase()];
  const counted = await t.store[`count${noun}`](inProject(query));
  expect(counted).toMatchObject({ count: rows.length, exact: true });
  return rows.map(idOf).sort();
}
const calls = (query) => checked("Calls", query, (row) => numberOf(row.spanId));
const traces = (query) => checked("Traces", query, (row) => numberOf(row.traceId));
const sessions = (query) => checked("Sessions", query, (row) => row.sessionId);

const served = (by, completeness, more = {}) => ({
  [Attr.servedBy]: by,
  [Attr.completeness]: completeness,
  ...more,
});

async function writeChains() {
  const rescued = {
    [Attr.fallbackActivated]: true,
    [Attr.fallbackServed]: true,
    [Attr.stale]: true,
  };
  // Attempts come after their calls, as they may.
  await t.write(
    { trace: 1, id: 1, ms: 10, attributes: call("price", "ok", served("api", 1)) },
    {
      trace: 1,
      id: 2,
      ms: 500,
      attributes: call("price", "partial", served("cache", 0.35, rescued)),
    },
    {
      trace: 2,
      id: 3,
      ms: 100,
      release: "2.0",
      attributes: call("price", "ok", served("api", 1, { [Attr.toolVersion]: "2" })),
    },
    { trace: 3, id: 4, error: "order 17 is gone", attributes: foreignCall("lookup") },
  );
  await t.write(
    { trace: 1, id: 11, parent: 1, attributes: attempt("price", "api") },
    { trace: 1, id: 21, parent: 2, ms: 400, attributes: attempt("price", "api", "timeout") },
    { trace: 1, id: 22, parent: 2, at: 400, attributes: attempt("price", "cache") },
    { trace: 2, id: 31, parent: 3, attributes: attempt("price", "api", "transient") },
    { trace: 2, id: 32, parent: 3, at: 20, attributes: attempt("price", "api") },
  );
}

test("calls are found by what they and their attempts did", async () => {
  await writeChains();
  const [gone] = (await t.store.listCalls(inProject({ tool: "lookup" }))).calls;
  const cases = [
    [{}, [1, 2, 3, 4]],
    [{ outcome: ["partial", "failed"] }, [2, 4]],
    [{ fallback: true, fallbackServed: true, stale: true }, [2]],
    [{ fallback: false, tool: "price" }, [1, 3]],
    [{ release: "2.0" }, [3]],
    [{ toolVersion: "2" }, [3]],
    [{ errorGroup: gone.errorGroupId }, [4]],
    [{ minMs: 10, maxMs: 100 }, [3]],
    [{ minCompleteness: 0.3, maxCompleteness: 0.35 }, [2]],
    [{ minCompleteness: 0.35 }, [1, 3]],
    [{ maxCompleteness: 1 }, [1, 2, 3]],
    [{ strategy: "api" }, [1, 2, 3]],
    [{ strategy: "api", stage: "served" }, [1, 3]],
    [{ strategy: "api", stage: "failed" }, [2]],
    [{ strategy: "api", failedAs: "transient" }, []],
    [{ failure: "transient" }, [3]],
    [{ failure: "unclassified" }, [4]],
    [{ strategy: "cache", failure: "timeout" }, []],
    [{ strategy: "api", attemptMinMs: 10, attemptMaxMs: 400 }, [2]],
    [{ strategy: "cache", attemptMinMs: 10 }, []],
  ];
  for (const [query, expected] of cases)
    expect(await calls(query), JSON.stringify(query)).toEqual(expected);
  expect(await traces({ failure: "timeout" })).toEqual([1]);
  expect(await traces({ outcome: ["failed", "unknown"] })).toEqual([3]);
  expect(await traces({ outcome: ["partial"] })).toEqual([1]);
  expect(await traces({ fallback: true })).toEqual([1]);
  expect(await traces({ fallback: true, tool: "lookup" })).toEqual([]);
  expect(await traces({ failover: true })).toEqual([]);
  expect(await traces({ failover: false })).toEqual([1, 2, 3]);
  expect(await traces({ failure: "timeout", outcome: ["ok"] })).toEqual([]);
});

test("a call is counted in the minute of its own start, as the charts count it", async () => {
  await t.write(
    { id: 1, attributes: run("buyer") },
    { id: 2, parent: 1, at: 1.2 * MINUTE, attributes: call("price") },
  );
  const query = { from: new Date(T0 + 1.5 * MINUTE), agent: "buyer" };

  expect(await calls(query)).toEqual([2]);
  expect(await traces(query)).toEqual([]);
  expect(await t.store.getSummary(inProject(query))).toMatchObject({ toolCalls: 1, traces: 0 });
});

test("pages of calls that start together neither skip nor repeat, in either order", async () => {
  await t.write(
    ...[1, 2, 3, 4, 5].map((id) => ({ trace: 1 + (id % 2), id, attributes: call("a") })),
  );
  for (const [order, expected] of [
    ["newest", [5, 3, 1, 4, 2]],
    ["oldest", [2, 4, 1, 3, 5]],
  ]) {
    const seen = [];
    let cursor;
    do {
      const page = await t.store.listCalls(inProject({ order, limit: 2, cursor }));
      seen.push(...page.calls.map((row) => numberOf(row.spanId)));
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
    expect(seen).toEqual(expected);
  }
  const { nextCursor } = await t.store.listTraces(inProject({ limit: 1 }));
  await expect(calls({ cursor: nextCursor })).rejects.toThrow(InvalidCursorError);
});

test("search finds ids, and a word that names some of a trace's calls finds only those", async () => {
  await writeChains();
  await t.write(
    { trace: 1, id: 9, attributes: run("buyer", messages("Cheap bolts")) },
    { trace: 1, id: 8, attributes: call("stock") },
  );

  expect(await calls({ q: "bolts" })).toEqual([1, 2, 8]);
  expect(await calls({ q: "bolts STOCK" })).toEqual([8]);
  expect(await calls({ q: hexId(2) })).toEqual([2]);
  expect(await calls({ q: traceIdOf(2) })).toEqual([3]);
  expect(await traces({ q: hexId(32) })).toEqual([2]);
});

test("the latest feedback outranks earlier feedback and the output check", async () => {
  await t.write(
    ...[1, 2, 3].map((trace) => ({
      trace,
      id: 1,
      attributes: run("a", { ...COMPLETED, [Attr.runSuccess]: trace !== 3 }),
    })),
  );
  for (const success of [true, false]) {
    await t.store.addFeedback(inProject({ traceId: traceIdOf(1), success }));
  }

  expect(await traces({ feedback: "negative" })).toEqual([1]);
  expect(await traces({ feedback: "positive" })).toEqual([]);
  expect(await traces({ feedback: "none" })).toEqual([2, 3]);
  expect(await traces({ success: false })).toEqual([1, 3]);
  expect(await traces({ success: true })).toEqual([2]);
});

test("a session sums its traces, matches if one does, and keeps its place as it grows", async () => {
  const turn = (trace, session, more = {}) => ({
    trace,
    id: 1,
    at: trace * MINUTE,
    attributes: run("buyer", { ...COMPLETED, [Attr.sessionId]: session, ...more }),
  });
  await t.write(
    turn(1, "a/b", { ...messages("First"), [Attr.userId]: "Clerk" }),
    turn(2, "c", { [Attr.tags]: ["vip"] }),
    { trace: 4, id: 1 },
  );
  const { nextCursor } = await t.store.listSessions(inProject({ limit: 1 }));
  await t.write(turn(3, "a/b", { [Attr.runOutcome]: "failed", order: 7 }));

  expect((await t.store.listSessions(inProject({ cursor: nextCursor }))).sessions).toMatchObject([
    {
      sessionId: "a/b",
      request: "First",
      userId: "Clerk",
      traces: 2,
      failedTraces: 1,
      lastTraceAt: new Date(T0 + 3 * MINUTE).toISOString(),
    },
  ]);
  expect(await sessions({})).toEqual(["a/b", "c"]);
  for (const query of [
    { runOutcome: ["failed"] },
    { user: "Clerk" },
    { attribute: "order=7" },
    { from: new Date(T0 + 3 * MINUTE) },
  ]) {
    expect(await sessions(query)).toEqual(["a/b"]);
  }
  expect(await sessions({ tag: "vip" })).toEqual(["c"]);
  expect(await traces({ session: "a/b" })).toEqual([1, 3]);
});

test("attributes and payloads are found in the spans, however JSON escaped them", async () => {
  await t.write(
    {
      trace: 1,
      id: 1,
      attributes: call("a", "ok", { [Attr.toolArguments]: '{"city":"K\\u00d6ln"}', tier: 2 }),
    },
    { trace: 1, id: 2, attributes: call("a", "ok", { link: "x=y", sizes: ["S", "M"] }) },
    { trace: 2, id: 3, attributes: call("a", "ok", { tier: 20 }) },
  );

  expect(await traces({ attribute: "tier" })).toEqual([1, 2]);
  for (const attribute of ["tier = 2", "link=x=y", "sizes=M"])
    expect(await traces({ attribute })).toEqual([1]);
  expect(await traces({ attribute: "service.name=shop" })).toEqual([1, 2]);
  expect(await traces({ attribute: "constructor" })).toEqual([]);
  expect(await calls({ payload: '"city":"köln"' })).toEqual([1]);
  expect(await calls({ payload: "köln", attribute: "link" })).toEqual([]);
});

test("a scan stops at its limit, says where, and goes on from there", async () => {
  const filler = Array.from({ length: SCAN_LIMIT_SPANS }, (_, index) => ({
    trace: 2,
    id: index + 1,
    at: MINUTE,
  }));
  await t.write({ trace: 1, id: 1, attributes: { note: "needle" } }, ...filler);
  const query = inProject({ payload: "needle" });
  const first = await t.store.listTraces(query);

  expect(first).toMatchObject({ traces: [], scanStoppedAt: new Date(T0 + MINUTE).toISOString() });
  expect(await t.store.countTraces(query)).toMatchObject({ count: 0, exact: false });
  expect(await t.store.listTraces({ ...query, cursor: first.nextCursor })).toMatchObject({
    traces: [{ traceId: traceIdOf(1) }],
    nextCursor: null,
    scanStoppedAt: null,
  });
});

test("the names to filter by are those that the project has used", async () => {
  await writeChains();
  expect(await t.store.getFilterOptions(inProject())).toMatchObject({
    tools: ["lookup", "price"],
    toolVersions: ["2"],
    strategies: ["api", "cache"],
    releases: ["1.0", "2.0"],
  });
});
