import { defineTool, lastGood, stale } from "@belay/sdk";
import { z } from "zod";
import { ALL_PRODUCTS, OWN_PRODUCTS, type Price, pricesOf } from "./catalogue.ts";
import type { PricingServices } from "./services.ts";

export function definePriceTool(services: PricingServices, version = 1) {
  const { internalApi, aggregator, warehouse, snapshotTime } = services;
  return defineTool({
    name: "get_product_prices",
    version,
    description: "Current prices by product id.",
    effect: "read",
    input: z.object({ ids: z.array(z.string()).min(1) }),
    budgetMs: 10_000,
    items: {
      wanted: ({ ids }) => ids,
      keyOf: (price: Price) => price.id,
      narrow: (input, ids) => ({ ...input, ids }),
    },
    strategies: [
      {
        name: "internal_api",
        timeoutMs: 2000,
        retry: { attempts: 2, baseDelayMs: 500 },
        // At 80%, the rest is not worth the aggregator's fee: the warehouse fills it in.
        minCompleteness: 0.75,
        breaker: { cooldownMs: 300_000 },
        dependsOn: "pricing-db",
        run: ({ ids }, { signal }) => internalApi.answer(signal, () => pricesOf(OWN_PRODUCTS, ids)),
      },
      {
        name: "paid_aggregator",
        timeoutMs: 3000,
        retry: { attempts: 1 },
        costPerCall: 0.02,
        run: ({ ids }, { signal }) => aggregator.answer(signal, () => pricesOf(ALL_PRODUCTS, ids)),
      },
      {
        name: "warehouse",
        timeoutMs: 4000,
        retry: { attempts: 1 },
        supplement: true,
        run: ({ ids }, { signal }) =>
          warehouse.answer(signal, () =>
            stale(pricesOf(ALL_PRODUCTS, ids), { asOf: snapshotTime() }),
          ),
      },
      lastGood({ scope: "shared", maxAgeMs: 3_600_000, reserveMs: 100, supplement: true }),
    ],
    onFailure: { timeout: "report_gap", error: "report_gap" },
  });
}
