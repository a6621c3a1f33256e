import { expect, test } from "vitest";
import { concernsOf } from "./concerns.ts";

const tool = (name, { calls = 1000, p95 = 100, fallbackActivations = 0, ...outcomes } = {}) => ({
  name,
  calls,
  fallbackActivations,
  latencyMs: { p95 },
  outcomes: { failed: 0, unknown: 0, partial: 0, ...outcomes },
});

const lines = (evidence) =>
  concernsOf({ queues: [], agents: [], toolsBefore: [], ...evidence }, { list: {}, page: {} }).map(
    ({ subject, what, context }) => `${subject.name}: ${what.text} (${context})`,
  );

test("the worst of each kind comes first, and one unknown outcome outranks many failures", () => {
  const tools = [
    tool("search", { fallbackActivations: 400, failed: 20 }),
    tool("quote", { failed: 50 }),
    tool("pay", { unknown: 1, failed: 9 }),
  ];
  expect(lines({ tools, toolsBefore: [tool("search", { fallbackActivations: 10 })] })).toEqual([
    "pay: 1 call with an unknown outcome (0.1%)",
    "quote: 50 calls failed (5%)",
    "search: 400 calls fell back (40%, was 1%)",
    "search: 20 calls failed (2%, was 0%)",
  ]);
});

test("a slower p95 counts only with enough calls in both periods", () => {
  const tools = [tool("busy", { p95: 300 }), tool("new", { p95: 300 })];
  const toolsBefore = [tool("busy"), tool("new", { calls: 5 })];
  expect(lines({ tools, toolsBefore })).toEqual(["busy: p95 rose to 300 ms (was 100 ms)"]);
});
