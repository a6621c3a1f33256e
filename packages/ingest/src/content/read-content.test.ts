import { expect, it } from "vitest";
import { event, request, span, stored } from "../test-support/otlp.ts";
import { readContent } from "./read-content.ts";

const json = JSON.stringify;
const contentOf = (attributes, fields) =>
  readContent(stored(request([span(attributes, fields)]))[0]);

const args = { city: "Oslo" };
const call = { id: "c1", name: "weather", arguments: json(args) };
const conversation = [
  { role: "system", text: "Be brief.", toolCalls: [] },
  { role: "user", text: "Rain?", toolCalls: [] },
  { role: "assistant", text: "", toolCalls: [call] },
  { role: "tool", text: "Yes", toolCalls: [], callId: "c1", isError: false },
];
const openAiCall = {
  id: "c1",
  type: "function",
  function: { name: "weather", arguments: json(args) },
};
const langChain = (name, kwargs) => ({ lc: 1, id: ["langchain", `${name}Message`], kwargs });

it.each(
  Object.entries({
    OpenTelemetry: {
      "gen_ai.system_instructions": json([{ type: "text", content: "Be brief." }]),
      "gen_ai.input.messages": [
        { role: "user", parts: [{ type: "text", content: "Rain?" }] },
        { role: "assistant", parts: [{ type: "tool_call", ...call, arguments: args }] },
        { role: "tool", parts: [{ type: "tool_call_response", id: "c1", response: "Yes" }] },
      ],
    },
    OpenInference: {
      "llm.input_messages.10.message.role": "tool",
      "llm.input_messages.10.message.tool_call_id": "c1",
      "llm.input_messages.10.message.content": "Yes",
      "llm.input_messages.0.message.role": "system",
      "llm.input_messages.0.message.content": "Be brief.",
      "llm.input_messages.1.message.role": "user",
      "llm.input_messages.1.message.contents.0.message_content.type": "text",
      "llm.input_messages.1.message.contents.0.message_content.text": "Rain?",
      "llm.input_messages.2.message.role": "assistant",
      "llm.input_messages.2.message.tool_calls.0.tool_call.id": "c1",
      "llm.input_messages.2.message.tool_calls.0.tool_call.function.name": "weather",
      "llm.input_messages.2.message.tool_calls.0.tool_call.function.arguments": json(args),
    },
    OpenLLMetry: {
      "gen_ai.prompt.0.role": "system",
      "gen_ai.prompt.0.content": "Be brief.",
      "gen_ai.prompt.1.role": "user",
      "gen_ai.prompt.1.content": "Rain?",
      "gen_ai.prompt.2.role": "assistant",
      "gen_ai.prompt.2.tool_calls.0.id": "c1",
      "gen_ai.prompt.2.tool_calls.0.name": "weather",
      "gen_ai.prompt.2.tool_calls.0.arguments": json(args),
      "gen_ai.prompt.3.role": "tool",
      "gen_ai.prompt.3.tool_call_id": "c1",
      "gen_ai.prompt.3.content": "Yes",
    },
    "the AI SDK": {
      "ai.prompt": json({
        system: "Be brief.",
        messages: [
          { role: "user", content: "Rain?" },
          {
            role: "assistant",
            content: [{ type: "tool-call", toolCallId: "c1", toolName: "weather", input: args }],
          },
          {
            role: "tool",
            content: [
              {
                type: "tool-result",
                toolCallId: "c1",
                toolName: "weather",
                output: { type: "text", value: "Yes" },
              },
            ],
          },
        ],
      }),
    },
    ADK: {
      "gcp.vertex.agent.llm_request": json({
        config: { system_instruction: "Be brief." },
        contents: [
          { role: "user", parts: [{ text: "Rain?" }] },
          { role: "model", parts: [{ function_call: { id: "c1", name: "weather", args } }] },
          { role: "user", parts: [{ function_response: { id: "c1", response: "Yes" } }] },
        ],
      }),
    },
    "OpenAI's chat": {
      "input.value": json([
        { role: "developer", content: "Be brief." },
        { role: "user", content: "Rain?" },
        { role: "assistant", content: null, tool_calls: [openAiCall] },
        { role: "tool", tool_call_id: "c1", content: "Yes" },
      ]),
    },
    "OpenAI's responses": {
      "input.value": json([
        { role: "system", content: "Be brief." },
        { role: "user", content: [{ type: "input_text", text: "Rain?" }] },
        { type: "function_call", ...call, id: "fc_1", call_id: "c1" },
        { type: "function_call_output", call_id: "c1", output: "Yes" },
      ]),
    },
    Anthropic: {
      "input.value": json({
        system: [{ type: "text", text: "Be brief." }],
        messages: [
          { role: "user", content: "Rain?" },
          {
            role: "assistant",
            content: [{ type: "tool_use", id: "c1", name: "weather", input: args }],
          },
          { role: "user", content: [{ type: "tool_result", tool_use_id: "c1", content: "Yes" }] },
        ],
      }),
    },
    LangChain: {
      "input.value": json({
        messages: [
          [
            langChain("System", { content: "Be brief." }),
            langChain("Human", { content: "Rain?" }),
            langChain("AI", { content: "", tool_calls: [{ id: "c1", name: "weather", args }] }),
            langChain("Tool", { content: "Yes", tool_call_id: "c1" }),
          ],
        ],
      }),
    },
  }),
)("reads a conversation in the form of %s", (_, attributes) => {
  const content = contentOf(attributes);
  expect(content.input).toEqual(conversation);
  expect(content.keys.sort()).toEqual(Object.keys(attributes).sort());
});

it("reads Strands' events, of a model and of a tool", () => {
  const said = (role, part) => event(`gen_ai.${role}.message`, { content: json([part]) });
  const answer = event("gen_ai.choice", { message: json([{ text: "Yes" }]) });
  const events = [
    said("system", { text: "Be brief." }),
    said("user", { text: "Rain?" }),
    said("assistant", { type: "toolUse", toolUseId: "c1", name: "weather", input: args }),
    said("tool", { toolResult: { toolUseId: "c1", content: [{ text: "Yes" }] } }),
    answer,
  ];
  expect(contentOf({}, { events })).toMatchObject({
    input: conversation,
    output: [{ role: "assistant", text: "Yes" }],
  });
  const given = event("gen_ai.tool.message", { content: json(args) });
  expect(contentOf({}, { name: "execute_tool weather", events: [given, answer] })).toMatchObject({
    input: [],
    arguments: json(args),
    result: "Yes",
  });
});

it("adds the calls that the AI SDK keeps beside a response", () => {
  const toolCalls = json([{ toolCallId: "c1", toolName: "weather", input: args }]);
  expect(contentOf({ "ai.response.toolCalls": toolCalls }).output).toEqual([conversation[2]]);
});

it("takes a call's result out of its envelope, with its error", () => {
  const result = json({ content: [{ type: "text", text: "no data" }], isError: true });
  const tool = { "openinference.span.kind": "TOOL", "input.value": "Oslo", "output.value": result };
  expect(contentOf(tool)).toMatchObject({ arguments: "Oslo", result: "no data", error: "no data" });
});

it.each([
  json({ order: 7, message: "late" }),
  json([{ id: 1, text: "a row" }]),
  json([[1, 2]]),
  '[{"role":"user","content":"cut sho',
  `${"[".repeat(100_000)}${"]".repeat(100_000)}`,
  '{"id":12345678901234567890}',
])("keeps data that is no conversation as it is (%#)", (data) => {
  expect(contentOf({ "input.value": data, "output.value": data })).toMatchObject({
    input: [],
    output: [],
    arguments: data,
    result: data,
  });
});
