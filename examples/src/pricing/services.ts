import type { World } from "../support/example.ts";
import { StandIn } from "../support/stand-in.ts";

const DAY_MS = 86_400_000;

export function createPricingServices({ now, random }: World) {
  return {
    internalApi: new StandIn({ medianMs: 180, unavailableRate: 0.03, hangRate: 0.012 }, random),
    aggregator: new StandIn({ medianMs: 620, rateLimitRate: 0.04, unavailableRate: 0.01 }, random),
    warehouse: new StandIn({ medianMs: 900, unavailableRate: 0.02, hangRate: 0.01 }, random),
    /** The warehouse is loaded each midnight. */
    snapshotTime: () => Math.floor(now() / DAY_MS) * DAY_MS,
  };
}

export type PricingServices = ReturnType<typeof createPricingServices>;
