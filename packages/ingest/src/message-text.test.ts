import { expect, it } from "vitest";
import { messageText } from "./message-text.ts";
import { previewsOf } from "./test-support/otlp.ts";

const said = (role, content) => ({ role, parts: [{ type: "text", content }] });
const langChain = (name, content) => ({ lc: 1, id: ["messages", name], kwargs: { content } });

it.each([
  ["plain text", "[urgent] price of tea?", "[urgent] price of tea?"],
  ["a quoted string", '"tea?"', "tea?"],
  ["a conversation", [said("user", "hi"), said("assistant", "yes?"), said("user", "tea?")], "tea?"],
  [
    "a tool's result in the user's turn",
    [said("user", "tea?"), { role: "user", content: [{ type: "tool_result", content: "4" }] }],
    "tea?",
  ],
  ["several parts", [{ text: "green" }, { type: "image" }, { text: "tea?" }], "green tea?"],
  ["keyword arguments", '{"args":[],"kwargs":{"question":"tea?"}}', "tea?"],
  [
    "LangChain's classes",
    { messages: [[langChain("SystemMessage", "be brief"), langChain("HumanMessage", "tea?")]] },
    "tea?",
  ],
  ["structured input", '{"sku":"T-1"}', '{"sku":"T-1"}'],
  [
    "JSON that was cut",
    '[{"role":"system","content":"be brief"},{"role":"user","content":"tea\\nor cof\\u00',
    "tea\nor cof",
  ],
  ["nothing but a system prompt", JSON.stringify([said("system", "be brief")]), undefined],
  ["empty arguments", '{"args":[],"kwargs":{}}', undefined],
])("finds the request in %s", (_shape, content, text) => {
  expect(messageText(content, "request")).toBe(text);
});

it("finds the answer, and leaves out reasoning and tool calls", () => {
  const parts = [
    { type: "reasoning", content: "hm" },
    { type: "text", content: "£4" },
    { type: "tool_call", name: "log" },
  ];
  expect(messageText({ choices: [{ message: { role: "assistant", parts } }] }, "response")).toBe(
    "£4",
  );
});

it("makes a preview of one short line that PostgreSQL can store", () => {
  const messages = JSON.stringify([said("user", `a\0\n\n\ud800${"b".repeat(900)}`)]);
  const [preview] = previewsOf({ "gen_ai.input.messages": messages });
  expect(preview).toBe(`a\uFFFD \uFFFD${"b".repeat(295)}…`);
});
