import { setTimeout } from "node:timers/promises";
import { DatabaseUnavailableError, type Store } from "@belay/store";
import { Gauge, type Registry } from "prom-client";
import type { LabelLimits } from "./label-limits.ts";

/** Half of Prometheus's default scrape timeout, so that a hung database costs no other metric. */
const DEADLINE_MS = 5000;

/** Returns the function that reads the gauges from the database. */
export function databaseMetrics(registry: Registry, limits: LabelLimits, store: Store) {
  const up = new Gauge({
    name: "belay_database_up",
    help: "1 if the database answered during this scrape.",
    registers: [registry],
  });
  const handoffs = new Gauge({
    name: "belay_handoffs",
    help: "Unresolved handoffs in the database: open or claimed.",
    labelNames: ["project", "state"],
    registers: [registry],
  });

  const ask = () =>
    store.getHandoffBacklog().catch((error: unknown) => {
      if (error instanceof DatabaseUnavailableError) return undefined;
      throw error;
    });
  // Scrapes share a query that is under way, so they cannot pile up behind a hung one.
  let asking: ReturnType<typeof ask> | undefined;

  return async (): Promise<void> => {
    asking ??= ask().finally(() => {
      asking = undefined;
    });
    const backlog = await Promise.race([
      asking,
      setTimeout(DEADLINE_MS, undefined, { ref: false }),
    ]);
    up.set(backlog ? 1 : 0);
    handoffs.reset();
    for (const row of backlog ?? []) {
      const project = limits.project(row.project);
      handoffs.inc({ project, state: "open" }, row.open);
      handoffs.inc({ project, state: "claimed" }, row.claimed);
    }
  };
}
