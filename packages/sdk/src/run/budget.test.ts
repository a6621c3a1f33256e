import { expect, it } from "vitest";
import { hangs } from "../test-support/harness.ts";
import { asks, call, lastText, shop, statuses, tireless } from "./test-support/shop.ts";

it("takes 15 steps, the last for a summary that is given the facts", async () => {
  const { run, model } = shop(tireless);
  expect(await run()).toMatchObject({
    outcome: "budget_exceeded",
    output: "Summary.",
    steps: 15,
    stopped: { reason: "steps", summaryBy: "model" },
  });
  expect(lastText(model.requests[14])).toContain(
    "Looked up: lookup (14 times).\nNothing was changed.",
  );
});

it("runs no call past the limit, and answers each", async () => {
  const { run, refunds } = shop([
    asks(call("lookup"), call("lookup", { id: 2 }), call("refund")),
    "Summary.",
  ]);
  const result = await run({ budget: { toolCalls: 1 } });
  expect(statuses(result)).toEqual(["lookup ok", "lookup cancelled", "refund cancelled"]);
  expect(result.messages.filter(({ role }) => role === "tool")).toHaveLength(3);
  expect([result.stopped.reason, refunds]).toEqual(["tool_calls", []]);
});

it("finishes a run that needs exactly its tool calls", async () => {
  const { run } = shop([asks(call("lookup")), "Done."]);
  expect((await run({ budget: { toolCalls: 1 } })).outcome).toBe("completed");
});

it.each([3000, 10_000, 30_000])("fits the summary inside %i tokens", async (tokens) => {
  const { run } = shop((request) => {
    const usage = { inputTokens: 500 + 100 * request.messages.length, outputTokens: 50 };
    return { ...(request.toolChoice === "none" ? { text: "Summary." } : tireless(request)), usage };
  });
  const { stopped, usage } = await run({ budget: { tokens, steps: 100 } });
  expect(stopped).toMatchObject({ reason: "tokens", summaryBy: "model" });
  expect(usage.inputTokens + usage.outputTokens).toBeLessThanOrEqual(tokens);
  expect(usage.inputTokens).toBeGreaterThan(tokens / 2);
});

it("estimates tokens where a model reports none", async () => {
  const { run } = shop(tireless, {}, { lookup: () => "x".repeat(4000) });
  expect((await run({ budget: { tokens: 8000 } })).stopped.reason).toBe("tokens");
});

it("gives up a read in time for the summary", async () => {
  const { run, clock } = shop(tireless, {}, { lookup: hangs });
  expect(await run({ budget: { timeMs: 1000 } })).toMatchObject({
    output: "Summary.",
    stopped: { reason: "time" },
  });
  expect(clock.monotonic()).toBe(900);
});

it("returns on time from a model that hangs, with a summary by code", async () => {
  const { run, clock } = shop([asks(call("refund")), { hang: true }, { hang: true }]);
  const { output, stopped } = await run({ budget: { timeMs: 1000 } });
  expect(output).toBe(
    "I could not finish, because time ran out.\nDone: refund.\nTo go on, ask me to continue.",
  );
  expect([stopped.summaryBy, clock.monotonic()]).toEqual(["code", 1000]);
});

it("lets a write in flight finish, and starts no other", async () => {
  const { run } = shop([asks(call("refund", { id: 1, ms: 2000 }), call("refund", { id: 2 }))]);
  expect(statuses(await run({ budget: { timeMs: 1000 } }))).toEqual([
    "refund ok",
    "refund cancelled",
  ]);
});

it("runs no call that the model asks for in its summary", async () => {
  const { run, refunds } = shop([
    asks(call("lookup")),
    { text: "Refunding.", ...asks(call("refund")) },
  ]);
  expect((await run({ budget: { steps: 2 } })).stopped.summaryBy).toBe("code");
  expect(refunds).toEqual([]);
});
