import type { PricingServices } from "../pricing/services.ts";
import type { StandIn } from "../support/stand-in.ts";

export const DAY_MS = 86_400_000;
export const DEMO_DAYS = 14;

/** In days since the demo began. */
const OUTAGE = { from: 4.5, to: 4.66 };
const MODEL_OUTAGE = { from: 7.55, to: 7.62 };
const BAD_RELEASE_FROM = 10.4;

export function releaseOn(day: number) {
  return day < BAD_RELEASE_FROM ? "2.3.0" : "2.4.0";
}

/** While the main model is down, the backup answers and users notice only the wait. */
export function setModelConditions(main: StandIn, day: number): void {
  const isDown = day >= MODEL_OUTAGE.from && day < MODEL_OUTAGE.to;
  main.conditions = isDown ? { ...main.usual, unavailableRate: 1 } : main.usual;
}

/**
 * What goes wrong, and when. In the outage the internal API is down for four hours, and the rush
 * to the fallbacks overloads them too. From the bad release on, the internal API is slow and often
 * hangs; the paid aggregator hides that, so nothing fails and it only costs time and money.
 */
export function setPricingConditions(services: PricingServices, day: number): void {
  const { internalApi, aggregator, warehouse } = services;
  for (const service of [internalApi, aggregator, warehouse]) service.conditions = service.usual;

  if (day >= OUTAGE.from && day < OUTAGE.to) {
    internalApi.conditions = { ...internalApi.usual, unavailableRate: 1 };
    aggregator.conditions = { ...aggregator.usual, rateLimitRate: 0.7 };
    warehouse.conditions = { medianMs: 2200, unavailableRate: 0.3, hangRate: 0.25 };
  } else if (day >= BAD_RELEASE_FROM) {
    internalApi.conditions = { ...internalApi.usual, medianMs: 520, hangRate: 0.24 };
  }
}
