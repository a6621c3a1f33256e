import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { withBelay } from "@belay/sdk/anthropic";
import { startTracing } from "@belay/sdk/node";
import { input, liveStock, price, stockPolicy } from "./support/shop.js";
import { anthropicApi } from "./support/stand-in-apis.js";

startTracing({ serviceName: "anthropic-example" });

const stock = betaZodTool({
  name: "get_stock",
  description: "The stock of a product.",
  inputSchema: input,
  run: liveStock,
});

const { content } = await new Anthropic(await anthropicApi()).beta.messages.toolRunner({
  model: "stand-in",
  max_tokens: 1024,
  messages: [{ role: "user", content: "Can I buy the lamp?" }],
  tools: withBelay([price, stock], { declare: { get_stock: stockPolicy } }),
});
console.log(content[0].text);
