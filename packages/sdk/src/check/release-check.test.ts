import { describe, expect, it } from "vitest";
import {
  createRegistry,
  defineAgent,
  defineTool,
  defineUndeclaredTool,
  lastGood,
} from "../index.ts";
import { injectFaults, scriptedModel, useVirtualClock } from "../testing/index.ts";
import { releaseCheck } from "./release-check.ts";

const run = () => 1;
const REPORT = { timeout: "report_gap", error: "report_gap" };
const HAND_OFF = { error: "handoff", unknown: "handoff" };

const read = (settings = {}) =>
  defineTool({
    name: "find",
    effect: "read",
    onFailure: REPORT,
    ...(settings.strategies ? {} : { run }),
    ...settings,
  });
const write = (settings = {}) =>
  defineTool({
    name: "pay",
    effect: "write",
    handoffQueue: "finance",
    onFailure: HAND_OFF,
    run,
    ...settings,
  });
const found = (...tools) => releaseCheck(tools).map(({ severity, rule }) => `${severity} ${rule}`);

it("passes tools that have decided everything", () => {
  expect(found(read(), write())).toEqual([]);
});

it("fails with no tools, and does not count the registry's own", () => {
  expect(found()).toEqual(["error no_tools"]);
  expect(found(...createRegistry([]).tools)).toEqual(["error no_tools"]);
  expect(found(...createRegistry([read()]).tools)).toEqual([]);
});

it("checks every version in a registry", () => {
  const registry = createRegistry([read({ onFailure: undefined }), read({ version: 2 })]);
  expect(releaseCheck(registry)).toMatchObject([
    { tool: "find", version: "1", rule: "missing_contract" },
  ]);
});

it("names an item that is no tool", () => {
  expect(() => releaseCheck([read(), undefined])).toThrow("item 2 is not a tool");
});

it("puts errors before warnings", () => {
  const description = "Pays an invoice.";
  const tools = [
    read({ description }),
    write({ description }),
    read({ name: "other", onFailure: {} }),
  ];
  expect(found(...tools)).toEqual(["error missing_contract", "warning similar_descriptions"]);
});

describe("a contract", () => {
  it("must be there", () => {
    expect(found(read({ onFailure: undefined }))).toEqual(["error missing_contract"]);
    expect(found(write({ onFailure: {} }))).toEqual(["error missing_contract"]);
    expect(found(defineUndeclaredTool({ name: "theirs", handoffQueue: "ops", run }))).toEqual([
      "error missing_contract",
    ]);
  });

  it("must have every action, and only safe ones are suggested", () => {
    expect(found(read({ onFailure: { error: "report_gap" } }))).toEqual(["error missing_action"]);
    expect(releaseCheck([write({ onFailure: { error: "handoff" } })])).toMatchObject([
      { rule: "missing_action", fix: 'Set onFailure.unknown to "handoff".' },
    ]);
  });

  it.each([
    ["error", "retry_once"],
    ["error", "queue_retry"],
    ["unknown", "retry_once"],
    ["unknown", "queue_retry"],
  ])("may answer a write's %s with %s only if it is idempotent", (situation, action) => {
    const onFailure = { ...HAND_OFF, [situation]: action };
    expect(found(write({ onFailure }))).toEqual(["error unsafe_retry"]);
    expect(found(write({ onFailure, idempotent: false }))).toEqual(["error unsafe_retry"]);
    expect(found(write({ onFailure, idempotent: true }))).toEqual([]);
  });

  it("may only report a write's error, never its unknown outcome", () => {
    const onFailure = { error: "report_gap", unknown: "report_gap" };
    expect(found(write({ onFailure, idempotent: true }))).toEqual(["error unknown_only_reported"]);
    expect(found(write({ onFailure: { ...onFailure, unknown: "handoff" } }))).toEqual([]);
  });
});

describe("a queue", () => {
  it.each([undefined, "", "  "])("of %j is missing from any write", (handoffQueue) => {
    const onFailure = { error: "retry_once", unknown: "retry_once" };
    expect(found(write({ handoffQueue, onFailure, idempotent: true }))).toEqual([
      "error missing_queue",
    ]);
  });

  it("is needed by a read only if it can reach a person", () => {
    const reading = (error, handoffQueue) =>
      found(read({ onFailure: { ...REPORT, error }, handoffQueue }));
    expect([reading("handoff"), reading("queue_retry")]).toEqual(
      Array(2).fill(["error missing_queue"]),
    );
    expect([reading("retry_once"), reading("queue_retry", "ops")]).toEqual([[], []]);
  });

  it.each([
    "TODO",
    "todo",
    "TODO: ask finance",
    "tbd",
    "CHANGE_ME",
    "<team>",
    "{{queue}}",
    "$QUEUE",
    "your-queue-here",
    "???",
    "N/A",
    "undefined-ap",
    "xxx",
  ])("named %j is a placeholder", (handoffQueue) =>
    expect(found(write({ handoffQueue }))).toEqual(["error placeholder_queue"]),
  );

  it.each([
    "accounts-payable",
    "#finance-ops",
    "todo-app-support",
    "ap@shop.example",
    "経理",
    "billing queue",
    "MASTODON",
  ])("named %j is real", (handoffQueue) => expect(found(write({ handoffQueue }))).toEqual([]));
});

describe("a chain", () => {
  const chain = (first, second) =>
    read({
      budgetMs: 5000,
      strategies: [
        { name: "api", run, ...first },
        { name: "copy", run, ...second },
      ],
    });

  it.each([
    [{}, { reserveMs: 0 }, false],
    [{ timeoutMs: 5000 }, { reserveMs: 0 }, false],
    [{ timeoutMs: 2500, retry: { on: ["timeout"], baseDelayMs: 0 } }, { reserveMs: 0 }, false],
    [{}, { reserveMs: 0, hedgeAfterMs: 6000 }, false],
    [{}, { reserveMs: 0, hedgeAfterMs: 200 }, true],
    [{ timeoutMs: 2500 }, { reserveMs: 0 }, true],
    [{ timeoutMs: 9000 }, {}, true],
  ])(
    "of %j then %j is warned of exactly when a real call cannot reach its end",
    async (first, second, reaches) => {
      const tool = chain(first, second);
      const clock = useVirtualClock();
      const faults = injectFaults([{ strategy: "api", hang: true }]);
      const { servedBy } = await clock.run(tool.call({}));
      faults.restore();
      clock.restore();

      expect(servedBy === "copy").toBe(reaches);
      expect(found(tool)).toEqual(reaches ? [] : ["warning unreachable_strategy"]);
    },
  );

  it("should not rest on one dependency", () => {
    const db = { dependsOn: "db" };
    expect(found(chain(db, db))).toEqual(["warning shared_dependency"]);
    expect([found(chain(db, { dependsOn: "s3" })), found(chain({}, {})), found(read(db))]).toEqual([
      [],
      [],
      [],
    ]);
    const strategies = [
      { name: "a", run, ...db },
      { name: "b", run, ...db },
      lastGood({ scope: "shared", maxAgeMs: 1000 }),
    ];
    expect(found(read({ strategies }))).toEqual([]);
  });
});

describe("two descriptions", () => {
  const pair = (a, b) => found(read({ description: a }), read({ name: "other", description: b }));

  it.each([
    ["Get a customer's orders by id.", "Fetches the orders of a customer by ID"],
    ["按编号查找发票", "按编号查找发票。"],
  ])("%j and %j are too alike", (a, b) =>
    expect(pair(a, b)).toEqual(["warning similar_descriptions"]),
  );

  it.each([
    ["Current prices by product id.", "Current stock by product id."],
    ["", ""],
  ])("%j and %j are not", (a, b) => expect(pair(a, b)).toEqual([]));

  it("may be the same in two versions of a tool", () => {
    const description = "Finds an invoice.";
    expect(found(read({ description }), read({ description, version: 2 }))).toEqual([]);
  });
});

describe("an agent", () => {
  const agent = (settings) =>
    defineAgent({ name: "shop", models: [scriptedModel([])], tools: [read()], ...settings });
  const queued = { onFailure: { failed: "queue_retry" }, handoffQueue: "support" };

  it.each([
    [{}, []],
    [{ tools: [write({ onFailure: undefined })] }, ["error missing_contract"]],
    [{ onFailure: { budget_exceeded: "handoff" } }, ["error missing_queue"]],
    [{ onFailure: { failed: "handoff" }, handoffQueue: "TODO" }, ["error placeholder_queue"]],
    [queued, ["warning undelivered_answer"]],
    [{ ...queued, onQueuedAnswer: run }, []],
  ])("is checked with its tools (%#)", (settings, expected) => {
    expect(found(agent(settings))).toEqual(expected);
  });
});
