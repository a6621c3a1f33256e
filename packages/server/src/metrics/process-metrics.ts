import { collectDefaultMetrics, Registry } from "prom-client";

let registry: Registry | undefined;

/** Begins at the first scrape: it samples the event loop every 10 ms, and cannot be stopped. */
export function processMetrics(): Registry {
  if (registry) return registry;
  registry = new Registry();
  collectDefaultMetrics({ register: registry });
  // These are gauges named as counters, which promtool rejects. Each only sums another metric.
  for (const kind of ["handles", "requests", "resources"]) {
    registry.removeSingleMetric(`nodejs_active_${kind}_total`);
  }
  return registry;
}
