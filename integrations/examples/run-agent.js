// Belay's own loop: one model fails over to another, and a remote MCP tool is a fallback.
import Anthropic from "@anthropic-ai/sdk";
import { defineAgent, defineTool, runAgent } from "@belay/sdk";
import { anthropicModel } from "@belay/sdk/anthropic";
import { mcpStrategy } from "@belay/sdk/mcp";
import { startTracing } from "@belay/sdk/node";
import { openaiModel } from "@belay/sdk/openai";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import OpenAI from "openai";
import { input, liveStock, price } from "./support/shop.js";
import { openAiApi, overloadedApi } from "./support/stand-in-apis.js";

startTracing({ serviceName: "run-agent-example" });

const server = new McpServer({ name: "warehouse", version: "1" });
server.registerTool("count", { inputSchema: input }, () => ({
  content: [{ type: "text", text: "12 in stock" }],
}));
const warehouse = new Client({ name: "shop", version: "1" });
const [near, far] = InMemoryTransport.createLinkedPair();
await Promise.all([server.connect(far), warehouse.connect(near)]);

const stock = defineTool({
  name: "get_stock",
  effect: "read",
  input,
  strategies: [
    { name: "live", retry: { attempts: 1 }, run: liveStock },
    mcpStrategy(warehouse, "count"),
  ],
});

const first = anthropicModel(new Anthropic(await overloadedApi()), {
  model: "busy",
  max_tokens: 1024,
});
const second = openaiModel(new OpenAI(await openAiApi()), { model: "spare" });
const agent = defineAgent({
  name: "shop",
  models: [{ model: first, retry: { attempts: 1 } }, second],
  tools: [price, stock],
});

console.log((await runAgent(agent, { input: "Can I buy the lamp?" })).output);
await warehouse.close();
