import { expect, it } from "vitest";
import { factOf, previewsOf } from "../test-support/otlp.ts";

const entity = (kind, name) => ({ "traceloop.span.kind": kind, "traceloop.entity.name": name });

it.each([
  ["agent", { role: "run", agent: "stock" }],
  ["workflow", { role: "run", agent: "stock" }],
  ["tool", { role: "call", tool: "stock", outcome: "ok" }],
  ["task", { role: "other" }],
])("gives an entity of kind %s its role", (kind, expected) => {
  expect(factOf(entity(kind, "stock"))).toMatchObject(expected);
});

it("reads a model call that names no operation", () => {
  const fact = factOf({
    "llm.request.type": "chat",
    "gen_ai.usage.prompt_tokens": 8,
    "gen_ai.usage.completion_tokens": 2,
    "traceloop.association.properties.user_id": "u-1",
  });
  expect(fact).toMatchObject({ role: "model", inputTokens: 8, outputTokens: 2, userId: "u-1" });
});

it("previews numbered prompts and completions", () => {
  const previews = previewsOf({
    "gen_ai.prompt.0.role": "user",
    "gen_ai.prompt.0.content": "Any tea?",
    "gen_ai.prompt.1.role": "tool",
    "gen_ai.prompt.1.content": "2",
    "gen_ai.completion.0.role": "assistant",
    "gen_ai.completion.0.content": "Two boxes.",
  });
  expect(previews).toEqual(["Any tea?", "Two boxes."]);
});

it("previews an entity's arguments and result", () => {
  const previews = previewsOf({
    "traceloop.entity.input": '{"args":["Any tea?"],"kwargs":{}}',
    "traceloop.entity.output": '"Two boxes."',
  });
  expect(previews).toEqual(["Any tea?", "Two boxes."]);
});
