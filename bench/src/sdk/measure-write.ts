/** Times a write that does nothing, so that all of its cost is the journal's. The environment names that. */
import assert from "node:assert/strict";
import { defineTool } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";

export interface WriteCost {
  p50Ms: number;
  p99Ms: number;
  perSecond: number;
  cpuMs: number;
}

const [writes = 0, atOnce = 0] = process.argv.slice(2).map(Number);
const tracing = process.env.BELAY_URL ? startTracing() : undefined;
const tool = defineTool({
  name: "request_credit_note",
  effect: "write",
  run: ({ invoiceId }: { invoiceId: string; amount: number }) => ({ id: `CN-${invoiceId}` }),
});

async function timeOneMs(): Promise<number> {
  const startMs = performance.now();
  const { status } = await tool.call({ invoiceId: crypto.randomUUID(), amount: 40 });
  assert.equal(status, "ok", "A write was not sent.");
  return performance.now() - startMs;
}

const timesMs: number[] = [];
const [cpuBefore, startMs] = [process.cpuUsage(), performance.now()];
while (timesMs.length < writes)
  timesMs.push(...(await Promise.all(Array.from({ length: atOnce }, timeOneMs))));
await tracing?.shutdown();
const { user, system } = process.cpuUsage(cpuBefore);

timesMs.sort((a, b) => a - b);
const percentile = (share: number) => timesMs[Math.floor(share * writes)] ?? Number.NaN;
const cost: WriteCost = {
  p50Ms: percentile(0.5),
  p99Ms: percentile(0.99),
  perSecond: (1000 * writes) / (performance.now() - startMs),
  cpuMs: (user + system) / 1000 / writes,
};
console.log(JSON.stringify(cost));
