import { startTracing } from "@belay/sdk/node";
import { withBelay } from "@belay/sdk/openai";
import OpenAI from "openai";
import { zodFunction } from "openai/helpers/zod";
import { input, liveStock, price, stockPolicy } from "./support/shop.js";
import { openAiApi } from "./support/stand-in-apis.js";

startTracing({ serviceName: "openai-example" });

const stock = zodFunction({ name: "get_stock", parameters: input, function: liveStock });

const runner = new OpenAI(await openAiApi()).chat.completions.runTools({
  model: "stand-in",
  messages: [{ role: "user", content: "Can I buy the lamp?" }],
  tools: withBelay([price, stock], { declare: { get_stock: stockPolicy } }),
});
console.log(await runner.finalContent());
