import { expect, it } from "vitest";
import { factOf, previewsOf } from "../test-support/otlp.ts";

const operation = (id) => ({ "ai.operationId": id, "ai.model.id": "small" });

it("reads a generation as a run of its function, or else of its service", () => {
  const run = { ...operation("ai.streamText"), "ai.usage.inputTokens": 90 };
  expect(factOf({ ...run, "ai.telemetry.functionId": "buyer" })).toMatchObject({
    role: "run",
    agent: "buyer",
  });
  expect(factOf(run)).toMatchObject({ role: "run", agent: "shop" });
});

it.each([
  ["ai.generateText.doGenerate", { "ai.usage.inputTokens": 9, "ai.usage.outputTokens": 3 }, 3],
  ["ai.streamText.doStream", { "ai.usage.promptTokens": 9, "ai.usage.completionTokens": 3 }, 3],
  ["ai.embed.doEmbed", { "ai.usage.tokens": 9 }, 0],
])("reads %s as a model call", (id, usage, outputTokens) => {
  expect(factOf({ ...operation(id), ...usage })).toMatchObject({
    role: "model",
    model: "small",
    inputTokens: 9,
    outputTokens,
  });
});

it("does not count the wrapper of an embedding", () => {
  expect(factOf({ ...operation("ai.embed"), "ai.usage.tokens": 9 }).role).toBe("other");
});

it("reads a tool call", () => {
  const call = { ...operation("ai.toolCall"), "ai.toolCall.name": "stock", "ai.toolCall.id": "c" };
  expect(factOf(call, { status: { code: 2 } })).toMatchObject({
    role: "call",
    tool: "stock",
    callId: "c",
    outcome: "failed",
  });
});

it("previews the prompt without its system text", () => {
  const previews = previewsOf({
    "ai.prompt": '{"system":"Be brief.","prompt":"Any tea?"}',
    "ai.response.text": "Two boxes.",
  });
  expect(previews).toEqual(["Any tea?", "Two boxes."]);
});
