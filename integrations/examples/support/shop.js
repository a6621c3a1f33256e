import { defineTool, stale } from "@belay/sdk";
import { z } from "zod";

export const input = z.object({ sku: z.string() });

/** Stands in for a service that is down. */
export async function liveStock() {
  throw new Response(null, { status: 503 });
}

/** What to declare of a stock tool that an agent already has: it reads, and a snapshot can stand in. */
export const stockPolicy = {
  effect: "read",
  retry: { attempts: 2, baseDelayMs: 10 },
  fallbacks: [
    { name: "snapshot", run: () => stale("12 in stock", { asOf: Date.now() - 3_600_000 }) },
  ],
};

/** A tool that was written with Belay. */
export const price = defineTool({
  name: "get_price",
  description: "The price of a product.",
  effect: "read",
  input,
  run: ({ sku }) => ({ sku, euros: 40 }),
});
