import { startTracing } from "@belay/sdk/node";
import { tool, withBelay } from "@belay/sdk/openai-agents";
import { Agent, run, setTracingDisabled } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { input, liveStock, price, stockPolicy } from "./support/shop.js";

startTracing({ serviceName: "openai-agents-example" });
// The library would send its own traces to OpenAI.
setTracingDisabled(true);

const stock = tool(
  {
    name: "get_stock",
    description: "The stock of a product.",
    parameters: input,
    execute: liveStock,
  },
  stockPolicy,
);

const model = new ScriptedModel([
  ["get_price", "get_stock"].map((name) => functionCall(name, { sku: "lamp" }, { callId: name })),
  [assistantMessage("It costs 40 euros, and an hour ago there were 12.")],
]);

const agent = new Agent({ name: "shop", model, tools: withBelay([price, stock]) });
const { history } = await run(agent, "Can I buy the lamp?");
for (const item of history) if (item.type === "function_call_result") console.log(item.output.text);
