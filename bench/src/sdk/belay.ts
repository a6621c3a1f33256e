import assert from "node:assert/strict";
import { defineTool } from "@belay/sdk";
import { type Call, TIMEOUT_MS, type Workload } from "./workload.ts";

const CONTRACT = {
  onFailure: { timeout: "queue_retry", error: "handoff" },
  handoffQueue: "pricing",
} as const;

/** Retries, the breaker and the retry cap are on by default. */
export function belayCall({ primary, fallback }: Workload, contract?: typeof CONTRACT): Call {
  const tool = defineTool({
    name: "get_price",
    effect: "read",
    strategies: [
      { name: "primary", timeoutMs: TIMEOUT_MS, run: primary },
      { name: "fallback", run: fallback },
    ],
    ...contract,
  });
  return (input) =>
    tool.call(input).then((result) => (result.status === "ok" ? result.data : undefined));
}

/** A read that would be queued or handed off, in a process whose file journal is open and tended. */
export async function belayCallUnderContract(workload: Workload): Promise<Call> {
  const write = defineTool({ name: "set_price", effect: "write", run: () => true });
  assert.equal((await write.call({})).status, "ok", "The journal did not open.");
  return belayCall(workload, CONTRACT);
}
