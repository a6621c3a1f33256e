import { defineAgent, defineTool, type Model, sleep } from "@belay/sdk";
import type { Random } from "../random.ts";

const TOOL_CALLS = 3;
const FAILING_SHARE = 0.15;

/** Calls three of its 20 tools and then answers. Some attempts fail, and are retried or fall back. */
export function sdkAgent(random: Random) {
  const pause = () => sleep(5 * 400 ** random.next());
  const lookUp = (failingShare: number) => async () => {
    await pause();
    if (random.next() >= failingShare) return { text: random.prose(720) };
    throw Object.assign(new Error("Service unavailable"), { status: 503 });
  };
  const tools = Array.from({ length: 20 }, (_, index) =>
    defineTool({
      name: `lookup_${index}`,
      effect: "read",
      parameters: { type: "object", properties: { query: { type: "string" } } },
      strategies: [
        { name: "api", timeoutMs: 1500, run: lookUp(FAILING_SHARE) },
        { name: "cache", run: lookUp(0) },
      ],
    }),
  );

  const model: Model = {
    provider: "acme",
    name: "small",
    async generate({ messages }) {
      await pause();
      const usage = { inputTokens: 500 + random.below(4000), outputTokens: 20 + random.below(400) };
      if (messages.filter(({ role }) => role === "tool").length === TOOL_CALLS) {
        return { text: random.prose(300), toolCalls: [], finishReason: "stop", usage };
      }
      const call = {
        id: `call_${random.hex(8)}`,
        name: `lookup_${random.below(tools.length)}`,
        arguments: JSON.stringify({ query: random.prose(80) }),
      };
      return { text: "", toolCalls: [call], finishReason: "tool_calls", usage };
    },
  };
  return defineAgent({ name: "support", instructions: random.prose(400), models: [model], tools });
}
