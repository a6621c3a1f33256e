import { describe, expect, it } from "vitest";
import { factOf } from "../test-support/otlp.ts";

const json = JSON.stringify;
const genAi = { "gen_ai.operation.name": "execute_tool" };
const adk = (result) => factOf({ ...genAi, "gcp.vertex.agent.tool_response": json(result) });
const message = { content: "no seats", tool_call_id: "1", status: "error" };
const thrown = "An error occurred while running the tool. Please try again. Error: no seats";

describe.each([
  ["gen_ai.tool.call.result", genAi],
  ["output.value", { "openinference.span.kind": "TOOL" }],
  ["traceloop.entity.output", { "traceloop.span.kind": "tool" }],
  ["ai.toolCall.result", { "ai.operationId": "ai.toolCall" }],
])("a result in %s", (key, tool) => {
  it.each([
    ["MCP", json({ content: [{ type: "text", text: "no seats" }], isError: true })],
    ["MCP, structured", { content: [{ type: "text", text: "no seats" }], isError: true }],
    ["Anthropic", json({ tool_use_id: "1", is_error: true, content: "no seats" })],
    ["the AI SDK", json({ type: "error-text", value: "no seats" })],
    ["LangChain", json(message)],
    ["LangChain, serialised twice", json(json({ output: { lc: 1, kwargs: message } }))],
  ])("fails the call with the mark of %s", (_, result) => {
    const fact = factOf({ ...tool, [key]: result });
    expect(fact).toMatchObject({ outcome: "failed", errorMessage: "no seats", isError: false });
  });

  it("fails the call with the words of OpenAI's Agents SDK", () => {
    expect(factOf({ ...tool, [key]: thrown })).toMatchObject({
      outcome: "failed",
      errorMessage: thrown,
    });
  });

  it.each([
    json({ job: 7, status: "error" }),
    json({ content: [{ type: "text", text: json({ isError: true }) }], isError: false }),
    json({ rows: [{ isError: true }] }),
    "Error rates are down",
  ])("is a success if it is only about errors: %s", (result) => {
    expect(factOf({ ...tool, [key]: result })).toMatchObject({ outcome: "ok" });
  });
});

it("follows ADK's own rule for its tools", () => {
  const failed = { outcome: "failed", errorMessage: "no seats" };
  expect(adk({ error: "no seats" })).toMatchObject(failed);
  expect(adk({ status: "error", error_message: "no seats" })).toMatchObject(failed);
  expect(adk({ error: null, seats: 3 }).outcome).toBe("ok");
});
