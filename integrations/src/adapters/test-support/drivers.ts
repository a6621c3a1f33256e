import { OpenTelemetry } from "@ai-sdk/otel";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import * as belayAi from "@belay/sdk/ai";
import * as belayAnthropic from "@belay/sdk/anthropic";
import * as belayLangChain from "@belay/sdk/langchain";
import * as belayMcp from "@belay/sdk/mcp";
import * as belayOpenAi from "@belay/sdk/openai";
import * as belayAgents from "@belay/sdk/openai-agents";
import { fakeModel } from "@langchain/core/testing";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import * as agents from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import * as langchain from "langchain";
import { zodFunction } from "openai/helpers/zod";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { anthropicClient, anthropicReply, openAiClient, openAiReply } from "./model-servers.ts";

export const input = z.object({ id: z.string() });
export const call = (name, text = '{"id":"a"}', id = "call_1") => ({ id, name, arguments: text });

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

export function aiModel(turns) {
  const usage = { inputTokens: { total: 10 }, outputTokens: { total: 5 } };
  const script = [...turns];
  return new MockLanguageModelV4({
    async doGenerate() {
      const calls = script.shift();
      const content = calls?.map(({ id, name, arguments: input }) => ({
        type: "tool-call",
        toolCallId: id,
        toolName: name,
        input,
      })) ?? [{ type: "text", text: "Done." }];
      return {
        content,
        usage,
        warnings: [],
        finishReason: { unified: calls ? "tool-calls" : "stop" },
      };
    },
  });
}

export const aiOutputs = (model) =>
  model.doGenerateCalls
    .at(-1)
    .prompt.flatMap(({ role, content }) => (role === "tool" ? content : []))
    .map(({ output }) => output);

export const agentsModel = (turns) =>
  new ScriptedModel([
    ...turns.map((calls) =>
      calls.map(({ id, name, arguments: text }) => functionCall(name, text, { callId: id })),
    ),
    [assistantMessage("Done.")],
  ]);

export function langChainModel(turns) {
  const model = fakeModel();
  for (const calls of turns) {
    model.respondWithTools(
      calls.map(({ id, name, arguments: text }) => ({ id, name, args: JSON.parse(text) })),
    );
  }
  return model.respond(new langchain.AIMessage("Done."));
}

export const newMcpServer = () => new McpServer({ name: "test", version: "1" });

export async function mcpClientOf(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1" });
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

async function runAgents(tools, turns, { signal, context }) {
  const agent = new agents.Agent({ name: "agent", model: agentsModel(turns), tools });
  const { history } = await agents.run(agent, "Go.", { signal, context });
  return history.flatMap((item) => (item.type === "function_call_result" ? item.output.text : []));
}

const agentsOptions = (name, run) => ({
  name,
  description: name,
  parameters: input,
  execute: (args, _context, details) => run(args, details.signal),
});

/**
 * Each library's real loop. `own(name, run)` makes one of its own tools, and `converse` has a model
 * make the calls of each turn, and returns the text that the model was given for each.
 */
export const DRIVERS = {
  ai: {
    tokens: true,
    own: (name, run) => ({
      name,
      inputSchema: input,
      execute: (args, { abortSignal }) => run(args, abortSignal),
    }),
    async converse(tools, turns, { signal, context, ...options } = {}) {
      const model = aiModel(turns);
      await generateText({
        model,
        prompt: "Go.",
        tools: belayAi.withBelay(Object.fromEntries(tools.map((t) => [t.name, t])), options),
        repairToolCall: belayAi.repairToolCall,
        toolsContext: Object.fromEntries(tools.map(({ name }) => [name, context])),
        stopWhen: stepCountIs(9),
        abortSignal: signal,
        telemetry: { integrations: [new OpenTelemetry()] },
      });
      return aiOutputs(model).map(({ value }) => asText(value));
    },
  },
  "openai-agents": {
    // The library itself will not run a call id twice in one run.
    refusesReusedIds: true,
    own: (name, run) => agents.tool({ ...agentsOptions(name, run), errorFunction: null }),
    converse: (tools, turns, { signal, context, ...options } = {}) =>
      runAgents(belayAgents.withBelay(tools, options), turns, { signal, context }),
  },
  "openai-agents, with its tool()": {
    refusesReusedIds: true,
    own: agentsOptions,
    converse(given, turns, { signal, context, declare = {}, sessionId } = {}) {
      const tools = given.map((tool) =>
        tool.execute ? belayAgents.tool(tool, { ...declare[tool.name], sessionId }) : tool,
      );
      return runAgents(belayAgents.withBelay(tools, { sessionId }), turns, { signal, context });
    },
  },
  langchain: {
    refusesReusedIds: true,
    own: (name, run) =>
      langchain.tool((args, { signal }) => run(args, signal), { name, schema: input }),
    async converse(tools, turns, { signal, context, ...options } = {}) {
      const model = langChainModel(turns);
      const agent = langchain.createAgent({
        model,
        tools: belayLangChain.withBelay(tools, options),
      });
      const { messages } = await agent.invoke({ messages: "Go." }, { signal, context });
      return messages.flatMap((message) => (message.type === "tool" ? message.text : []));
    },
  },
  openai: {
    own: (name, run) => {
      const { function: described, $parseRaw } = zodFunction({ name, parameters: input });
      const execute = (args, runner) => run(args, runner.controller.signal);
      return { type: "function", function: { ...described, parse: $parseRaw, function: execute } };
    },
    async converse(tools, turns, { signal, context, ...options } = {}) {
      const { client, requests } = await openAiClient(
        ...[...turns, "Done."].map((t) => openAiReply(t)),
      );
      const messages = [{ role: "user", content: "Go." }];
      const body = { model: "gpt", messages, toolContext: context };
      await client.chat.completions
        .runTools({ ...body, tools: belayOpenAi.withBelay(tools, options) }, { signal })
        .done();
      return requests
        .at(-1)
        .messages.flatMap(({ role, content }) => (role === "tool" ? content : []));
    },
  },
  anthropic: {
    tokens: true,
    own: (name, run) =>
      betaZodTool({
        name,
        description: name,
        inputSchema: input,
        run: (args, { signal }) => run(args, signal),
      }),
    async converse(given, turns, { signal, context, ...options } = {}) {
      const { client, requests } = await anthropicClient(
        ...[...turns, "Done."].map((turn) => anthropicReply(turn)),
      );
      const tools = belayAnthropic.withBelay(given, { ...options, context: () => context });
      const messages = [{ role: "user", content: "Go." }];
      await client.beta.messages.toolRunner(
        { model: "claude", max_tokens: 99, messages, tools },
        { signal },
      );
      const blocks = requests.flatMap(({ messages }) => messages.at(-1).content);
      return blocks.flatMap(({ type, content }) => (type === "tool_result" ? content : []));
    },
  },
  mcp: {
    callId: "1",
    shape: (text) => ({ content: [{ type: "text", text }] }),
    own: (name, run) => ({
      name,
      handler: async (args, { mcpReq }) => DRIVERS.mcp.shape(await run(args, mcpReq.signal)),
    }),
    async converse(given, turns, { signal, context, ...options } = {}) {
      const server = newMcpServer();
      const tools = given.map((tool) => [
        tool.name,
        tool.handler ? server.registerTool(tool.name, { inputSchema: input }, tool.handler) : tool,
      ]);
      belayMcp.withBelay(server, Object.fromEntries(tools), { ...options, context: () => context });
      const client = await mcpClientOf(server);
      const told = [];
      for (const calls of turns) {
        const results = await Promise.all(
          calls.map(({ name, arguments: text }) =>
            client.callTool({ name, arguments: JSON.parse(text) }, { signal }),
          ),
        );
        told.push(...results.map(({ content }) => content.map(({ text }) => text).join("\n\n")));
      }
      return told;
    },
  },
};
