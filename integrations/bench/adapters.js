// CPU time of one call at each library's own entry to a tool, with no model and nothing tracing.
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { defineTool } from "@belay/sdk";
import * as belayAi from "@belay/sdk/ai";
import * as belayAnthropic from "@belay/sdk/anthropic";
import * as belayLangChain from "@belay/sdk/langchain";
import * as belayMcp from "@belay/sdk/mcp";
import * as belayOpenAi from "@belay/sdk/openai";
import * as belayAgents from "@belay/sdk/openai-agents";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import * as agents from "@openai/agents";
import * as ai from "ai";
import * as langchain from "langchain";
import { z } from "zod";

const CALLS = 3000;
const ROUNDS = 7;

const name = "look";
const input = z.object({ id: z.string() });
const text = '{"id":"a"}';
const run = ({ id }) => id;
const belayTool = defineTool({ name, effect: "read", input, run });
agents.setTracingDisabled(true);

/** Each takes a function that may put Belay under its tool, and returns one that makes a call. */
const LIBRARIES = {
  ai(adapt) {
    const own = ai.tool({ inputSchema: input, execute: run });
    const tool = adapt(
      own,
      (given, options) => belayAi.withBelay({ [name]: given }, options)[name],
    );
    const { validate } = ai.asSchema(tool.inputSchema);
    return async () => {
      const parsed = JSON.parse(text);
      const value = validate ? (await validate(parsed)).value : parsed;
      return tool.execute(value, { toolCallId: "1", messages: [] });
    };
  },
  "openai-agents"(adapt) {
    const own = agents.tool({ name, description: "", parameters: input, execute: run });
    const tool = adapt(own, firstOf(belayAgents));
    const runContext = new agents.RunContext();
    return () => tool.invoke(runContext, text, { toolCall: { callId: "1" } });
  },
  langchain(adapt) {
    const tool = adapt(langchain.tool(run, { name, schema: input }), firstOf(belayLangChain));
    return () => tool.invoke({ type: "tool_call", id: "1", name, args: JSON.parse(text) });
  },
  openai(adapt) {
    const parse = (json) => input.parse(JSON.parse(json));
    const own = { type: "function", function: { name, parse, function: run } };
    const tool = adapt(own, firstOf(belayOpenAi)).function;
    const controller = new AbortController();
    return async () => {
      const tool_calls = [{ id: "1", type: "function", function: { name, arguments: text } }];
      const runner = { controller, messages: [{ role: "assistant", tool_calls }] };
      return tool.function(tool.parse ? tool.parse(text) : text, runner);
    };
  },
  anthropic(adapt) {
    const own = betaZodTool({ name, description: "", inputSchema: input, run });
    const tool = adapt(own, firstOf(belayAnthropic));
    return async () => tool.run(tool.parse(JSON.parse(text)), { toolUse: { id: "1" } });
  },
  async mcp(adapt) {
    const server = new McpServer({ name, version: "1" });
    const own = server.registerTool(name, { inputSchema: input }, ({ id }) => ({
      content: [{ type: "text", text: id }],
    }));
    adapt(own, (given, options) => {
      if (given !== own) own.remove();
      belayMcp.withBelay(server, { [name]: given }, options);
    });
    const client = new Client({ name, version: "1" });
    const [near, far] = InMemoryTransport.createLinkedPair();
    await Promise.all([server.connect(far), client.connect(near)]);
    return () => client.callTool({ name, arguments: JSON.parse(text) });
  },
};

const WAYS = {
  bare: (own) => own,
  wrapped: (own, withBelay) => withBelay(own),
  "declared read": (own, withBelay) => withBelay(own, { declare: { [name]: { effect: "read" } } }),
  "Belay tool": (_own, withBelay) => withBelay(belayTool),
};

function firstOf({ withBelay }) {
  return (tool, options) => withBelay([tool], options)[0];
}

async function medianCpuMicros(call) {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const before = process.cpuUsage();
    for (let made = 0; made < CALLS; made++) await call();
    const { user, system } = process.cpuUsage(before);
    rounds.push((user + system) / CALLS);
  }
  return Number(rounds.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)].toFixed(1));
}

const table = {};
for (const [library, prepare] of Object.entries(LIBRARIES)) {
  table[library] = {};
  for (const [way, adapt] of Object.entries(WAYS)) {
    table[library][way] = await medianCpuMicros(await prepare(adapt));
  }
}
console.log("Microseconds of CPU for one call");
console.table(table);
