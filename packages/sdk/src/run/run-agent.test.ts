import { context } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { describe, expect, it, onTestFinished } from "vitest";
import { defineAgent, defineTool, runAgent, sleep } from "../index.ts";
import { fails, hangs, inTurn } from "../test-support/harness.ts";
import { scriptedModel } from "../testing/index.ts";
import { asks, call, lastText, shop, statuses } from "./test-support/shop.ts";

it("traces a run as steps, each with its model turn and its calls", async () => {
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  onTestFinished(() => context.disable());
  const usage = { inputTokens: 10, outputTokens: 2 };
  const { run, spans, clock } = shop(
    [
      { ...asks(call("lookup", { id: "A" }, "c1")), usage },
      { text: "Found.", usage },
    ],
    { check: (output, { calls }) => output === "Found." && calls.length === 1 },
  );
  const result = await run({ sessionId: "s", userId: "u" });
  expect(result).toMatchObject({
    outcome: "completed",
    output: "Found.",
    success: true,
    steps: 2,
    usage: { inputTokens: 20, outputTokens: 4 },
  });
  const nameOf = (id) => spans.find(({ spanId }) => spanId === id)?.name;
  expect(spans.map(({ name, parentSpanId }) => `${name} < ${nameOf(parentSpanId)}`)).toEqual([
    "attempt scripted < chat scripted",
    "chat scripted < step 1",
    "attempt primary < execute_tool lookup",
    "execute_tool lookup < step 1",
    "step 1 < invoke_agent shop",
    "attempt scripted < chat scripted",
    "chat scripted < step 2",
    "step 2 < invoke_agent shop",
    "invoke_agent shop < undefined",
  ]);
  expect(spans[3].attributes).toMatchObject({ "gen_ai.tool.call.id": "c1", "user.id": "u" });
  expect(spans.at(-1).attributes).toMatchObject({
    "belay.run.outcome": "completed",
    "belay.run.success": true,
    "gen_ai.conversation.id": "s",
    "gen_ai.input.messages": expect.stringContaining("Refund A."),
    "gen_ai.output.messages": expect.stringContaining("Found."),
  });
  expect(clock.pendingTimers).toBe(0);
});

it("carries a conversation on, and keeps it on the tool versions that it started with", async () => {
  const { clock } = shop([]);
  const version = (version) =>
    defineTool({ name: "t", version, effect: "read", run: () => version });
  const models = [
    scriptedModel([{ text: "Which?", providerData: { sig: 1 } }, asks(call("t")), "Done."]),
  ];
  const agentWith = (...tools) => defineAgent({ name: "a", models, tools });
  const { messages, pins } = await clock.run(runAgent(agentWith(version(1)), { input: "Hi" }));
  const next = await clock.run(
    runAgent(agentWith(version(1), version(2)), { messages, pins, input: "A" }),
  );
  expect(messages).toEqual([
    { role: "user", text: "Hi" },
    { role: "assistant", text: "Which?", providerData: { scripted: { sig: 1 } } },
  ]);
  expect(next.messages.map(({ text }) => text).slice(2)).toEqual([
    "A",
    "",
    '{"status":"ok","data":1}',
    "Done.",
  ]);
});

describe("a turn's calls", () => {
  it("runs reads together, and each write alone in its place", async () => {
    const timed = (name, id) => call(name, { id, ms: 100 });
    const { run, spans, refunds } = shop([
      asks(
        timed("lookup", 1),
        timed("lookup", 2),
        timed("refund", 3),
        timed("refund", 4),
        timed("lookup", 5),
      ),
      "Done.",
    ]);
    await run();
    const calls = spans.filter(({ name }) => name.startsWith("execute_tool"));
    expect(calls.map(({ startMs }) => startMs - calls[0].startMs)).toEqual([0, 0, 100, 200, 300]);
    expect(refunds).toEqual([3, 4]);
  });

  it("makes a write again in a later step, under the same id, but not for a double delivery", async () => {
    const refund = call("refund", { id: "A" }, "same");
    const { run, refunds } = shop([asks(refund, refund), asks(refund), "Done."]);
    await run();
    expect(refunds).toEqual(["A", "A"]);
  });

  it("hands tools the context, which no span or state records", async () => {
    const seen = [];
    const lookup = (_, { context }) => seen.push(context);
    const { run, spans } = shop([asks(call("lookup"))], {}, { lookup });
    const { state } = await run({ context: { tenant: "hush" } });
    expect(seen).toEqual([{ tenant: "hush" }]);
    expect(JSON.stringify([spans, state])).not.toContain("hush");
  });

  it("stops for input after three invalid calls, or a refusal of access", async () => {
    const broken = shop([...Array(3).fill(asks(call("lookup", "{"))), "What is the id?"]);
    expect(await broken.run()).toMatchObject({ outcome: "needs_input", output: "What is the id?" });
    const denied = shop(
      [asks(call("lookup"), call("refund")), "Sign in."],
      {},
      { lookup: fails(401) },
    );
    expect(statuses(await denied.run())).toEqual(["lookup failed", "refund cancelled"]);
    expect(denied.refunds).toEqual([]);
  });

  it("lets a framework's interrupt through, and gives up the other reads", async () => {
    const interrupt = { is_bubble_up: true };
    const lookup = inTurn(hangs, () => Promise.reject(interrupt));
    const { run, clock } = shop([asks(call("lookup"), call("lookup"))], {}, { lookup });
    await expect(run()).rejects.toBe(interrupt);
    expect(clock.pendingTimers).toBe(0);
  });
});

describe("a finish reason", () => {
  it("of length never runs a call, even one that parses", async () => {
    const { run, refunds, model } = shop([
      { ...asks(call("refund", { id: "A" })), finishReason: "length" },
      "Sorry.",
    ]);
    expect(statuses(await run())).toEqual(["refund cancelled"]);
    expect(lastText(model.requests[1])).toContain("cut off");
    expect(refunds).toEqual([]);
  });

  it.each(["length", "pause"])("of %s continues the answer", async (finishReason) => {
    const { run } = shop([{ text: "One, ", finishReason }, "two."]);
    const { output, messages } = await run();
    expect(output).toBe("One, two.");
    expect(messages.filter(({ role }) => role === "user")).toHaveLength(1);
  });

  it.each([
    ["content_filter", "content_filter"],
    ["other", "unfinished_reply"],
  ])("of %s ends the run", async (finishReason, reason) => {
    const { run, refunds } = shop([{ ...asks(call("refund")), finishReason }]);
    expect(await run()).toMatchObject({ outcome: "failed", stopped: { reason } });
    expect(refunds).toEqual([]);
  });

  it("that disagrees with the reply gives way to it, and an empty reply is no answer", async () => {
    const { run } = shop([
      { ...asks(call("lookup")), finishReason: "stop" },
      "",
      { text: "Done.", finishReason: "tool_calls" },
    ]);
    expect(await run()).toMatchObject({ output: "Done.", calls: [{ status: "ok" }] });
  });
});

describe("a repeated call", () => {
  it("runs, is pointed out, and stops the run if it keeps giving the same result", async () => {
    const { run, model } = shop(({ toolChoice }) =>
      toolChoice === "none" ? "Stuck." : asks(call("lookup", { id: 1 })),
    );
    const result = await run();
    expect(result).toMatchObject({ output: "Stuck.", stopped: { reason: "no_progress" } });
    expect(statuses(result)).toEqual(Array(4).fill("lookup ok"));
    expect(lastText(model.requests[2])).toContain("You repeated");
  });

  it("is no loop when several calls are each made once more", async () => {
    const round = [1, 2, 3, 4, 5].map((id) => asks(call("lookup", { id })));
    const { run } = shop([...round, ...round, "Done."]);
    expect((await run()).outcome).toBe("completed");
  });

  it("goes on while its result changes", async () => {
    let percent = 0;
    const { run } = shop(
      [...Array(8).fill(asks(call("lookup"))), "Done."],
      {},
      { lookup: () => percent++ },
    );
    expect(await run()).toMatchObject({ outcome: "completed", steps: 9 });
  });
});

describe("the caller's abort", () => {
  it.each([
    ["a model's turn", [{ hang: true }], [], "Nothing was changed"],
    [
      "a read",
      [asks(call("lookup", { ms: 900 }), call("refund"))],
      ["lookup cancelled", "refund cancelled"],
      "Not run",
    ],
    ["a write", [asks(call("refund", { ms: 900 }))], ["refund unknown"], "Unconfirmed"],
  ])("ends %s at once", async (_, script, expected, words) => {
    const { run, clock, spans, writes } = shop(script, { onFailure: { failed: "handoff" } });
    const controller = new AbortController();
    sleep(50).then(() => controller.abort("gone"));
    const result = await run({ signal: controller.signal });
    expect(result).toMatchObject({ outcome: "cancelled", output: expect.stringContaining(words) });
    expect(statuses(result)).toEqual(expected);
    expect(clock.monotonic()).toBe(50);
    expect(spans.at(-1).attributes["belay.run.outcome"]).toBe("cancelled");
    expect(writes.handoffs.map(({ id }) => id)).toEqual(
      result.calls.flatMap(({ handoffId }) => handoffId ?? []),
    );
  });
});

it.each([
  [{ models: [] }, "at least one model"],
  [{ models: [{ name: "m" }] }, "`generate` function"],
  [{ models: [scriptedModel([]), scriptedModel([])] }, "same name"],
  [{ budget: { step: 3 } }, "did you mean steps"],
  [{ budget: { tokens: 0 } }, "budget.tokens must be"],
  [{ onFailure: { needs_input: "queue_retry" } }, "onFailure.needs_input must be"],
])("refuses bad settings at definition: %#", (settings, message) => {
  expect(() => shop([], settings)).toThrow(message);
});

it.each([
  [{ input: "" }, "give `input`"],
  [{ messages: [{ role: "user", content: "Hi" }] }, "messages[0] needs"],
  [{ resume: { formatVersion: 2 } }, "newer Belay"],
  [{ resume: { formatVersion: 1 } }, "whole `state`"],
])("refuses bad options: %#", async (options, message) => {
  await expect(shop([]).run(options)).rejects.toThrow(message);
});
