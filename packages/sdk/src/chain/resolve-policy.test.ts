import { describe, expect, it } from "vitest";
import { defineTool } from "../index.ts";
import { chainOf } from "../test-support/harness.ts";

const run = () => 1;

describe("a bad setting throws at definition", () => {
  it.each([
    [{ effect: undefined }, 'effect must be one of "read", "write", not undefined'],
    [{ name: "" }, "it needs a name"],
    [{ strategies: [] }, "at least one strategy"],
    [{ run }, "either `run` or `strategies`"],
    [{ budgetMs: 0 }, "budgetMs must be a number from 1"],
    [{ budgetMs: Infinity }, "not Infinity"],
    [{ budget: 5 }, "budget is not a setting (did you mean budgetMs?)"],
    [{ timeoutMs: 5 }, "timeoutMs belongs on each strategy"],
    [{ input: {} }, "input must be a Standard Schema"],
    [{ reserveMs: 10_000 }, "leaves the first strategy none of budgetMs"],
  ])("of the tool: %o", (settings, message) => {
    expect(() => chainOf([run, run], settings)).toThrow(message);
  });

  it.each([
    [{ name: "a" }, 'two strategies are named "a"'],
    [{ run: undefined }, 'strategy "b": it needs a `run` function'],
    [{ timeoutMs: "3000" }, 'not "3000"'],
    [{ timeoutMs: Number.NaN }, "not NaN"],
    [{ minCompleteness: 90 }, "minCompleteness must be a number from 0 to 1"],
    [{ retry: { attempts: 0 } }, "retry.attempts must be a whole number"],
    [{ retry: { maxAttempts: 2 } }, "did you mean attempts?"],
    [{ retry: { on: ["500"] } }, "each of retry.on"],
    [{ supplement: true }, "needs the tool to have `items` or `merge`"],
  ])("of a strategy: %o", (settings, message) => {
    expect(() => chainOf([run, { run, ...settings }])).toThrow(message);
  });

  it.each([{ retry: { attempts: 2 } }, { hedgeAfterMs: 5 }])("of a write: %o", (settings) => {
    expect(() => chainOf([run, { run, ...settings }], { effect: "write" })).toThrow(
      /one attempt|reads only/,
    );
  });
});

it("fills in the defaults, also for a setting given as undefined", () => {
  const { policy } = defineTool({ name: "t", effect: "read", run, retry: { attempts: undefined } });
  expect(policy).toMatchObject({
    budgetMs: 10_000,
    strategies: [
      { minCompleteness: 0.5, retry: { attempts: 3, baseDelayMs: 1000, maxDelayMs: 30_000 } },
    ],
  });
});
