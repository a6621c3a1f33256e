import { withBelay } from "@belay/sdk/langchain";
import { startTracing } from "@belay/sdk/node";
import { fakeModel } from "@langchain/core/testing";
import { AIMessage, createAgent, tool } from "langchain";
import { input, liveStock, price, stockPolicy } from "./support/shop.js";

startTracing({ serviceName: "langchain-example" });

const stock = tool(liveStock, { name: "get_stock", schema: input });
const tools = withBelay([price, stock], { declare: { get_stock: stockPolicy } });

const model = fakeModel()
  .respondWithTools(["get_price", "get_stock"].map((name) => ({ name, args: { sku: "lamp" } })))
  .respond(new AIMessage("It costs 40 euros, and an hour ago there were 12."));

const { messages } = await createAgent({ model, tools }).invoke({
  messages: "Can I buy the lamp?",
});
for (const message of messages) if (message.type === "tool") console.log(message.text);
