import { defineTool } from "@belay/sdk";
import { type Call, TIMEOUT_MS, type Workload } from "./workload.ts";

/** Retries, the breaker and the retry cap are on by default. */
export function belayCall({ primary, fallback }: Workload): Call {
  const tool = defineTool({
    name: "get_price",
    effect: "read",
    strategies: [
      { name: "primary", timeoutMs: TIMEOUT_MS, run: primary },
      { name: "fallback", run: fallback },
    ],
  });
  return (input) =>
    tool.call(input).then((result) => (result.status === "ok" ? result.data : undefined));
}
