import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { replies, serve, streams } from "../../test-support/servers.ts";

/** A reply is text, or a list of calls `{ id, name, arguments }`. Each costs 10 tokens in and 5 out. */
const callsOf = (reply) => (typeof reply === "string" ? [] : reply);
const textOf = (reply) => (typeof reply === "string" ? reply : "");
const halves = (text) => [text.slice(0, 3), text.slice(3)];

const openAiUsage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
const openAiCalls = (reply) =>
  callsOf(reply).map(({ id, ...call }, index) => ({ index, id, type: "function", function: call }));
const openAiFinish = (reply) => (typeof reply === "string" ? "stop" : "tool_calls");

export function openAiReply(reply, finish_reason = openAiFinish(reply), fields = {}) {
  const tool_calls = typeof reply === "string" ? undefined : openAiCalls(reply);
  const message = { role: "assistant", content: textOf(reply) || null, tool_calls, ...fields };
  const choices = [{ index: 0, finish_reason, message }];
  return replies(200, { id: "c", model: "gpt-1", choices, usage: openAiUsage });
}

export function openAiEvents(reply, finish_reason = openAiFinish(reply)) {
  const chunk = (choices, usage = undefined) => ({ id: "c", model: "gpt-1", choices, usage });
  const delta = (delta, finish_reason = null) => chunk([{ index: 0, delta, finish_reason }]);
  return [
    delta({ role: "assistant" }),
    ...halves(textOf(reply)).map((content) => delta({ content })),
    ...openAiCalls(reply).map((call) => delta({ tool_calls: [call] })),
    delta({}, finish_reason),
    chunk([], openAiUsage),
  ];
}

const anthropicFinish = (reply) => (typeof reply === "string" ? "end_turn" : "tool_use");
const anthropicMessage = (content, stop_reason) => ({
  id: `msg_${crypto.randomUUID()}`,
  type: "message",
  role: "assistant",
  model: "claude-1",
  content,
  stop_reason,
  usage: { input_tokens: 4, cache_read_input_tokens: 6, output_tokens: 5 },
});
const toolUse = ({ id, name }, input) => ({ type: "tool_use", id, name, input });

export function anthropicReply(reply, stop = anthropicFinish(reply), before = []) {
  const content =
    typeof reply === "string"
      ? [{ type: "text", text: reply }]
      : reply.map((call) => toolUse(call, JSON.parse(call.arguments)));
  return replies(200, anthropicMessage([...before, ...content], stop));
}

export function anthropicEvents(reply, stop_reason = anthropicFinish(reply)) {
  const blocks =
    typeof reply === "string"
      ? [[{ type: "text", text: "" }, halves(reply).map((text) => ({ type: "text_delta", text }))]]
      : reply.map((call) => [
          toolUse(call, {}),
          halves(call.arguments).map((partial_json) => ({
            type: "input_json_delta",
            partial_json,
          })),
        ]);
  return [
    { type: "message_start", message: anthropicMessage([], null) },
    ...blocks.flatMap(([content_block, deltas], index) => [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 5 } },
    { type: "message_stop" },
  ];
}

export const openAiStream = (...reply) => streams(...openAiEvents(...reply));
export const anthropicStream = (...reply) => streams(...anthropicEvents(...reply));

/** A real client of a local server, with its default retries, and the bodies that it sent. */
async function connect(Client, handlers) {
  const requests = [];
  const client = new Client({
    apiKey: "unused",
    baseURL: await serve(...handlers),
    fetch(url, init) {
      requests.push(JSON.parse(init.body));
      return fetch(url, init);
    },
  });
  return { client, requests };
}

export const openAiClient = (...handlers) => connect(OpenAI, handlers);
export const anthropicClient = (...handlers) => connect(Anthropic, handlers);
