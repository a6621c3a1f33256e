import { expect, it } from "vitest";
import { event, factOf, previewsOf } from "../test-support/otlp.ts";

const operation = (name) => ({ "gen_ai.operation.name": name });
const tool = { ...operation("execute_tool"), "gen_ai.tool.name": "stock" };

it.each(["chat", "generate_content", "text_completion", "embeddings"])(
  "reads %s as a model call",
  (name) => {
    const fact = factOf({
      ...operation(name),
      "gen_ai.request.model": "small",
      "gen_ai.response.model": "small-2026",
      "gen_ai.usage.input_tokens": 30,
      "gen_ai.usage.cache_read.input_tokens": 20,
      "gen_ai.usage.output_tokens": "7",
    });
    expect(fact).toMatchObject({
      role: "model",
      model: "small-2026",
      inputTokens: 30,
      outputTokens: 7,
    });
  },
);

it("reads a model call under the old names, with no operation", () => {
  const fact = factOf({
    "gen_ai.request.model": "small",
    "gen_ai.usage.prompt_tokens": 9,
    "gen_ai.usage.completion_tokens": 4,
  });
  expect(fact).toMatchObject({ role: "model", model: "small", inputTokens: 9, outputTokens: 4 });
});

it.each([NaN, Infinity, -5, 1e15, 2n ** 62n, "many", true])("counts %s tokens as 0", (count) => {
  expect(factOf({ ...operation("chat"), "gen_ai.usage.input_tokens": count }).inputTokens).toBe(0);
});

it("reads a tool's span as a call that reports no completeness", () => {
  expect(factOf({ ...tool, "gen_ai.tool.call.id": "c-1" })).toMatchObject({
    role: "call",
    native: false,
    tool: "stock",
    callId: "c-1",
    outcome: "ok",
    completeness: undefined,
  });
});

it.each([
  ["its status", {}, { status: { code: 2 } }],
  ["an error type", { "error.type": "tool_error" }, {}],
  ["Strands", { "gen_ai.tool.status": "error" }, {}],
  ["ADK", { "gcp.vertex.agent.tool_response": '{"content": [], "isError": true}' }, {}],
])("fails a call when %s says so", (_source, attributes, fields) => {
  expect(factOf({ ...tool, ...attributes }, fields).outcome).toBe("failed");
});

it("takes the exception's message when the status has none", () => {
  const events = [event("exception", { "exception.message": "sold out" })];
  expect(factOf(tool, { status: { code: 2 }, events }).errorMessage).toBe("sold out");
});

it.each([
  ["tools/call stock", { "mcp.method.name": "tools/call" }, { role: "call", tool: "stock" }],
  ["execute_tool (merged)", { ...tool, "gen_ai.tool.name": "(merged tools)" }, { role: "other" }],
  ["invoke_agent buyer", operation("invoke_agent"), { role: "run", agent: "buyer" }],
  ["invoke_workflow refill", operation("invoke_workflow"), { role: "run", agent: "refill" }],
  [
    "invoke_agent small",
    { ...operation("invoke_agent"), "gen_ai.request.model": "small" },
    { role: "run", agent: "shop" },
  ],
  ["step 3", operation("agent_step"), { role: "step", step: 3 }],
  ["execute_agent_loop_cycle", {}, { role: "step" }],
  [
    "create_agent",
    { ...operation("create_agent"), "gen_ai.request.model": "m" },
    { role: "other" },
  ],
  ["GET /", { "gen_ai.conversation.id": "s-1" }, { role: "other", sessionId: "s-1" }],
])("gives %j its role", (name, attributes, expected) => {
  expect(factOf(attributes, { name })).toMatchObject(expected);
});

it("previews messages, whether they are structured or JSON", () => {
  const said = (role, content) => [{ role, parts: [{ type: "text", content }] }];
  const attributes = {
    "gen_ai.input.messages": said("user", "Any tea?"),
    "gen_ai.output.messages": JSON.stringify(said("assistant", "Two boxes.")),
  };
  expect(previewsOf(attributes)).toEqual(["Any tea?", "Two boxes."]);
});

it("previews the last messages that are kept in events", () => {
  const events = [
    event("gen_ai.user.message", { content: '[{"text":"Hello"}]' }),
    event("gen_ai.user.message", { content: '[{"text":"Any tea?"}]' }),
    event("gen_ai.user.message", { content: '[{"toolResult":{"content":[{"text":"2"}]}}]' }),
    event("gen_ai.choice", { message: "Two boxes." }),
  ];
  expect(previewsOf({}, { events })).toEqual(["Any tea?", "Two boxes."]);
});
