import type Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { tool as langChainTool } from "@langchain/core/tools";
import type { Client } from "@modelcontextprotocol/client";
import type { McpServer } from "@modelcontextprotocol/server";
import { Agent, tool as agentsTool, type RunContext, webSearchTool } from "@openai/agents";
import { tool as aiTool, generateText, type LanguageModel } from "ai";
import { createAgent } from "langchain";
import type OpenAI from "openai";
import { zodFunction } from "openai/helpers/zod";
import { describe, expectTypeOf, it } from "vitest";
import { z } from "zod";
import { type AttemptContext, defineTool, lastGood, type ModelOutput, stale } from "../index.ts";
import * as ai from "./ai/index.ts";
import * as anthropic from "./anthropic/index.ts";
import * as langchain from "./langchain/index.ts";
import * as mcp from "./mcp/index.ts";
import * as openai from "./openai/index.ts";
import * as agents from "./openai-agents/index.ts";

type Caller = { tenant: string };
const input = z.object({ id: z.string() });
const open = defineTool({ name: "open", effect: "read", input, run: ({ id }) => id.length });
const tenanted = defineTool({
  name: "tenanted",
  effect: "read",
  input,
  run: (_input, { context }: AttemptContext<Caller>) => context.tenant,
});

declare const model: LanguageModel;
declare const openAiClient: OpenAI;
declare const anthropicClient: Anthropic;
declare const mcpClient: Client;
declare const mcpServer: McpServer;

describe("the AI SDK", () => {
  const weather = aiTool({ inputSchema: input, execute: async () => ({ degrees: 7 }) });

  it("keeps each tool's input and output", async () => {
    const tools = ai.withBelay({ open, weather });
    const { repairToolCall } = ai;
    const { staticToolResults } = await generateText({ model, prompt: "", tools, repairToolCall });
    for (const result of staticToolResults) {
      expectTypeOf(result.input).toEqualTypeOf<{ id: string }>();
      if (result.toolName === "open") expectTypeOf(result.output).toEqualTypeOf<ModelOutput>();
      else expectTypeOf(result.output).toEqualTypeOf<{ degrees: number }>();
    }
  });

  it("requires a Belay tool's context", () => {
    const tools = ai.withBelay({ tenanted, open });
    generateText({ model, prompt: "", tools, toolsContext: { tenanted: { tenant: "a" } } });
    // @ts-expect-error: no context
    generateText({ model, prompt: "", tools });
  });

  it("types a declaration from its tool", () => {
    const fallbacks = [{ name: "copy", run: () => "warm" }];
    ai.withBelay(
      { weather },
      {
        declare: {
          weather: {
            effect: "read",
            fallbacks: [
              { name: "copy", run: ({ id }) => stale({ degrees: id.length }, { asOf: 0 }) },
              lastGood({ scope: ({ id }) => id }),
            ],
          },
        },
      },
    );
    // @ts-expect-error: the fallback has another shape
    ai.withBelay({ weather }, { declare: { weather: { effect: "read", fallbacks } } });
    // @ts-expect-error: no such tool
    ai.withBelay({ weather }, { declare: { wether: { effect: "read" } } });
  });
});

describe("OpenAI Agents", () => {
  it("checks a Belay tool's context against the agent's", () => {
    const own = agentsTool({ name: "own", description: "", parameters: input, execute: () => "" });
    new Agent<Caller>({
      name: "",
      tools: agents.withBelay([tenanted, open, own, webSearchTool()]),
    });
    // @ts-expect-error: another context
    new Agent<{ user: string }>({ name: "", tools: agents.withBelay([tenanted]) });
  });

  it("types `tool` as the library does", () => {
    const own = agents.tool(
      {
        name: "own",
        description: "",
        parameters: input,
        execute: ({ id }, run?: RunContext<Caller>) => `${run?.context.tenant}/${id}`,
      },
      { effect: "write", identity: ({ id }, { context }) => `${context.tenant}/${id}` },
    );
    new Agent<Caller>({ name: "", tools: [own] });
  });
});

it("keeps LangChain's tools' types", () => {
  const own = langChainTool(({ id }) => id, { name: "own", schema: input });
  expectTypeOf(langchain.withBelay([own])).toEqualTypeOf<(typeof own)[]>();
  const fallbacks = [{ name: "copy", run: ({ id }: { id: string }) => id }];
  const declare = { own: { effect: "read" as const, fallbacks } };
  createAgent({ model: "", tools: langchain.withBelay([own, tenanted], { declare }) });
});

it("checks a Belay tool's context against openai's toolContext", () => {
  const own = zodFunction({ name: "own", parameters: input, function: ({ id }) => id });
  const body = { model: "", messages: [] };
  const { completions } = openAiClient.chat;
  completions.runTools({ ...body, tools: openai.withBelay([own, open]) });
  const tools = openai.withBelay([own, tenanted]);
  completions.runTools({ ...body, tools, toolContext: { tenant: "a" } });
  // @ts-expect-error: no context
  completions.runTools({ ...body, tools });
});

it("asks for a context where Anthropic's runner has none", () => {
  const own = betaZodTool({
    name: "own",
    description: "",
    inputSchema: input,
    run: ({ id }) => id,
  });
  const tools = anthropic.withBelay([own, open]);
  anthropicClient.beta.messages.toolRunner({ model: "", max_tokens: 1, messages: [], tools });
  anthropic.withBelay([own, open, tenanted], { context: () => ({ tenant: "a" }) });
  // @ts-expect-error: no context
  anthropic.withBelay([own, open, tenanted]);
});

describe("MCP", () => {
  it("asks for a context for the tools that it serves", () => {
    const own = mcpServer.registerTool("own", {}, () => ({ content: [] }));
    mcp.withBelay(mcpServer, { own, open });
    mcp.withBelay(mcpServer, [tenanted], {
      context: ({ sessionId = "" }) => ({ tenant: sessionId }),
    });
    // @ts-expect-error: no context
    mcp.withBelay(mcpServer, [open, tenanted]);
  });

  it("types a strategy's input from its tool, and the output from `parse`", async () => {
    const tool = defineTool({
      name: "find",
      effect: "read",
      input,
      strategies: [
        mcp.mcpStrategy(mcpClient, "look", {
          arguments: ({ id }: { id: string }) => ({ key: id }),
          parse: z.number().parse,
        }),
      ],
    });
    const result = await tool.call({ id: "a" });
    if (result.status === "ok") expectTypeOf(result.data).toEqualTypeOf<number>();
  });
});
