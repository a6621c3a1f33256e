import {
  Agent,
  OpenAIChatCompletionsModel,
  Runner,
  setTraceProcessors,
  tool,
} from "@openai/agents";
import OpenAI from "openai";
import { expect, it } from "vitest";
import { z } from "zod";
import { closedUrl, hangs, replies, serve } from "../test-support/servers.ts";
import { expectFailure } from "../test-support/verdict.ts";

setTraceProcessors([]);

const call = { id: "call_1", type: "function", function: { name: "look", arguments: "{}" } };
const callsTheTool = replies(200, {
  id: "reply_1",
  choices: [{ finish_reason: "tool_calls", message: { role: "assistant", tool_calls: [call] } }],
});

async function runAgent(handler, toolOptions, modelSettings = {}) {
  const client = new OpenAI({ baseURL: await serve(handler), apiKey: "test", maxRetries: 0 });
  const look = { name: "look", description: "Looks.", parameters: z.object({}) };
  const agent = new Agent({
    name: "a",
    model: new OpenAIChatCompletionsModel(client, "m"),
    modelSettings,
    tools: [tool({ ...look, execute: () => "seen", errorFunction: null, ...toolOptions })],
  });
  return new Runner({ tracingDisabled: true }).run(agent, "Hello", { maxTurns: 2 });
}

it("reads the error of an agent's tool, which proves nothing of the whole run", async () => {
  const url = await closedUrl();
  const run = () => runAgent(callsTheTool, { execute: () => fetch(url) });

  expect((await expectFailure(run, "transient")).cause.name).toBe("ToolCallError");
});

it("reads a tool's timeout", async () => {
  const execute = () => new Promise(() => {});
  const slow = { execute, timeoutMs: 20, timeoutBehavior: "raise_exception" };
  await expectFailure(() => runAgent(callsTheTool, slow), "timeout");
});

it("reads a model's timeout", async () => {
  await expectFailure(() => runAgent(hangs, {}, { timeoutMs: 50 }), "timeout");
});

it("takes a run that is out of turns as permanent", async () => {
  const failure = await expectFailure(() => runAgent(callsTheTool, {}), "permanent");
  expect(failure.type).toBe("MaxTurnsExceededError");
});
