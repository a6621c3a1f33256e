import { COMPLETENESS_BOUNDS, LATENCY_BOUNDS_SECONDS, Metric } from "@belay/sdk/conventions";
import type { ActivityListener } from "@belay/store";
import { Counter, Histogram, type Registry } from "prom-client";
import type { LabelLimits } from "./label-limits.ts";

/** Prometheus dates a count by its scrape, so imported history would look like an outage now. */
const MAX_AGE_MS = 3_600_000;

/** The metrics that the SDK also records, counted from the spans that this process stores. */
export function toolMetrics(registry: Registry, limits: LabelLimits): ActivityListener {
  const registers = [registry];
  const ofStrategy = ["project", "chain_name", "strategy_name"] as const;
  const attempts = new Counter({
    name: Metric.attempts,
    help: "Attempts of a strategy, by failure mode or else outcome.",
    labelNames: [...ofStrategy, "outcome"],
    registers,
  });
  const completeness = new Histogram({
    name: Metric.completeness,
    help: "How much of what it was asked an attempt returned.",
    labelNames: ofStrategy,
    buckets: [...COMPLETENESS_BOUNDS],
    registers,
  });
  const latency = new Histogram({
    name: Metric.latency,
    help: "The duration of a whole call.",
    labelNames: ["project", "chain_name", "final_outcome"],
    buckets: [...LATENCY_BOUNDS_SECONDS],
    registers,
  });
  const activations = new Counter({
    name: Metric.activations,
    help: "Calls in which a strategy other than the primary started.",
    labelNames: [...ofStrategy, "served"],
    registers,
  });
  const skips = new Counter({
    name: Metric.skips,
    help: "Strategies that did not start.",
    labelNames: [...ofStrategy, "reason"],
    registers,
  });
  const oldCalls = new Counter({
    name: "belay_old_tool_calls_total",
    help: "Calls stored over an hour after they ended, which the agent_ metrics leave out.",
    labelNames: ["project"],
    registers,
  });

  return (activity) => {
    const project = limits.project(activity.project);
    const oldestMs = Date.now() - MAX_AGE_MS;
    for (const seen of activity.observations) {
      const { startUs, durationNs } = seen.span;
      if (startUs / 1e3 + durationNs / 1e6 < oldestMs) {
        if (seen.kind === "call") oldCalls.inc({ project });
        continue;
      }
      const labels = limits.strategy(project, seen.tool, seen.kind === "call" ? "" : seen.strategy);
      const { chain_name, strategy_name } = labels;
      switch (seen.kind) {
        case "call":
          latency.observe({ project, chain_name, final_outcome: seen.outcome }, durationNs / 1e9);
          break;
        case "attempt":
          attempts.inc({ project, chain_name, strategy_name, outcome: seen.outcome });
          if (seen.completeness !== undefined) completeness.observe(labels, seen.completeness);
          break;
        case "activation":
          activations.inc({ ...labels, served: String(seen.served) });
          break;
        case "skip":
          skips.inc({ ...labels, reason: seen.reason });
          break;
      }
    }
  };
}
