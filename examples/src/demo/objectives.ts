import { type DemoServer, postToDemo } from "./post.ts";

const OBJECTIVES = [
  { kind: "tool", name: "get_product_prices", metric: "fallback_rate", target: 0.05 },
  { kind: "tool", name: "lookup_customer", metric: "latency", target: 0.95, thresholdMs: 2000 },
  { kind: "agent", name: "pricing_agent", metric: "success", target: 0.95 },
];

export async function setObjectives(server: DemoServer): Promise<void> {
  for (const objective of OBJECTIVES) {
    const response = await postToDemo(server, "objectives", objective);
    const text = await response.text();
    if (!response.ok)
      throw new Error(`The demo's objective was refused: ${response.status} ${text}`);
  }
}
