import { expect, it } from "vitest";
import { factOf, previewsOf } from "../test-support/otlp.ts";

const kind = (name) => ({ "openinference.span.kind": name });

it("names a run after its agent, or else its span", () => {
  expect(factOf({ ...kind("AGENT"), "agent.name": "buyer", "session.id": "s-1" })).toMatchObject({
    role: "run",
    agent: "buyer",
    sessionId: "s-1",
    outcome: "completed",
  });
  expect(factOf(kind("AGENT"), { name: "Triage", status: { code: 2 } })).toMatchObject({
    agent: "Triage",
    outcome: "failed",
  });
});

it("reads a model call", () => {
  const fact = factOf({
    ...kind("LLM"),
    "llm.model_name": "small",
    "llm.token_count.prompt": 11,
    "llm.token_count.completion": 5,
  });
  expect(fact).toMatchObject({ role: "model", model: "small", inputTokens: 11, outputTokens: 5 });
});

it("reads a tool call", () => {
  const attributes = { ...kind("TOOL"), "tool.name": "stock", "tool.id": "c-1" };
  expect(factOf(attributes, { status: { code: 2 } })).toMatchObject({
    role: "call",
    tool: "stock",
    callId: "c-1",
    outcome: "failed",
  });
});

it("does not count the tokens that a chain repeats", () => {
  expect(factOf({ ...kind("CHAIN"), "llm.token_count.prompt": 11 }).role).toBe("other");
});

it("previews flattened messages in the order of their numbers", () => {
  const previews = previewsOf({
    "llm.input_messages.10.message.role": "user",
    "llm.input_messages.10.message.contents.0.message_content.text": "Any tea?",
    "llm.input_messages.2.message.role": "user",
    "llm.input_messages.2.message.content": "Hello",
    "input.value": "{}",
    "output.value": '{"answer":"Two boxes."}',
  });
  expect(previews).toEqual(["Any tea?", "Two boxes."]);
});
