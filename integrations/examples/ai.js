import { repairToolCall, withBelay } from "@belay/sdk/ai";
import { startTracing } from "@belay/sdk/node";
import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { input, liveStock, price, stockPolicy } from "./support/shop.js";

startTracing({ serviceName: "ai-example" });

const get_stock = tool({ inputSchema: input, execute: liveStock });
const tools = withBelay({ get_price: price, get_stock }, { declare: { get_stock: stockPolicy } });

// In place of a provider: it calls both tools, then repeats what it was told.
const model = new MockLanguageModelV4({
  async doGenerate({ prompt }) {
    const { role, content } = prompt.at(-1);
    const calls = ["get_price", "get_stock"].map((toolName) => ({
      type: "tool-call",
      toolCallId: toolName,
      toolName,
      input: '{"sku":"lamp"}',
    }));
    const text = JSON.stringify(content.map(({ output }) => output?.value));
    return {
      content: role === "tool" ? [{ type: "text", text }] : calls,
      finishReason: { unified: role === "tool" ? "stop" : "tool-calls" },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    };
  },
});

const prompt = "Can I buy the lamp?";
const { text } = await generateText({
  model,
  prompt,
  tools,
  repairToolCall,
  stopWhen: stepCountIs(2),
});
console.log(text);
