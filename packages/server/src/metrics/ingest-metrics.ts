import type { Store } from "@belay/store";
import type { MiddlewareHandler } from "hono";
import { Counter, Gauge, type Registry } from "prom-client";
import type { ApiEnv } from "../api/declare.ts";
import type { LabelLimits } from "./label-limits.ts";

/** What a route that takes spans reports, as the `unstored` variable of its context. */
export interface UnstoredSpans {
  project: string;
  duplicates: number;
  refused: number;
}

export function ingestMetrics(
  registry: Registry,
  limits: LabelLimits,
  store: Store,
): MiddlewareHandler<ApiEnv> {
  const registers = [registry];
  const spans = new Counter({
    name: "belay_spans_total",
    help: "Spans received, by what became of them: stored, duplicate or refused.",
    labelNames: ["project", "result"],
    registers,
  });
  const queueGauge = (unit: "spans" | "bytes") =>
    new Gauge({
      name: `belay_write_queue_${unit}`,
      help: `The ${unit} that wait to be committed.`,
      registers,
      collect() {
        this.set(store.writeQueue()[unit]);
      },
    });
  queueGauge("spans");
  queueGauge("bytes");

  // Counted at each commit, since a request that fails may have stored some.
  store.onActivity((activity) => {
    spans.inc({ project: limits.project(activity.project), result: "stored" }, activity.spans);
  });
  return async (c, next) => {
    await next();
    const unstored = c.get("unstored");
    if (!unstored) return;
    const project = limits.project(unstored.project);
    spans.inc({ project, result: "duplicate" }, unstored.duplicates);
    spans.inc({ project, result: "refused" }, unstored.refused);
  };
}
