// An app that loads everything with `require`. It prints what each adapter did, as JSON.
const { defineTool } = require("@belay/sdk");
const { z } = require("zod");

require("@belay/sdk/testing").isolateWrites();

const LIBRARIES = {
  async anthropic() {
    const { ToolError } = require("@anthropic-ai/sdk/lib/tools/ToolError");
    const { withBelay } = require("@belay/sdk/anthropic");
    const run = () => Promise.reject(new ToolError("No such order."));
    const [tool] = withBelay([{ name: "look", input_schema: { type: "object" }, run }]);
    const error = await tool.run({}).catch((thrown) => thrown);
    return { isRunnersClass: error instanceof ToolError, content: error.content };
  },

  async langchain() {
    const { fakeModel } = require("@langchain/core/testing");
    const { AIMessage, createAgent, tool } = require("langchain");
    const { withBelay } = require("@belay/sdk/langchain");
    const tools = withBelay([
      tool(() => "found", { name: "look", schema: z.object({ id: z.string() }) }),
      defineTool({ name: "count", effect: "read", run: () => 7 }),
    ]);
    const calls = [
      { id: "1", name: "look", args: { id: 7 } },
      { id: "2", name: "count", args: {} },
    ];
    const model = fakeModel().respondWithTools(calls).respond(new AIMessage("Done."));
    const { messages } = await createAgent({ model, tools }).invoke({ messages: "Go." });
    return messages.flatMap(({ type, text }) => (type === "tool" ? text : []));
  },

  async "openai-agents"() {
    const agents = require("@openai/agents");
    const { assistantMessage, functionCall, ScriptedModel } = require("@openai/agents/testing");
    const seen = { keptProcessor: true, paid: false };
    const shutdown = async () => Object.assign(seen, { keptProcessor: false });
    agents.setTraceProcessors([{ shutdown, async forceFlush() {} }]);
    const pay = require("@belay/sdk/openai-agents").tool({
      name: "pay",
      description: "Pays.",
      parameters: z.object({ amount: z.number().default(500) }),
      needsApproval: async (_context, { amount }) => amount > 100,
      execute: () => Object.assign(seen, { paid: true }),
    });
    const turns = [[functionCall("pay", "{}", { callId: "1" })], [assistantMessage("Done.")]];
    const agent = new agents.Agent({ name: "a", tools: [pay], model: new ScriptedModel(turns) });
    const { interruptions } = await agents.run(agent, "Go.");
    return { ...seen, approvalsAsked: interruptions.length };
  },
};

LIBRARIES[process.argv[2]]().then((seen) => console.log(JSON.stringify(seen)));
