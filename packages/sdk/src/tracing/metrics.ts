import { createNoopMeter, type Meter, type MeterProvider, metrics } from "@opentelemetry/api";
import {
  COMPLETENESS_BOUNDS,
  LATENCY_BOUNDS_SECONDS,
  Metric,
  type Outcome,
  SCOPE_NAME,
} from "../conventions.ts";
import type { Gathered } from "../gather/gatherer.ts";
import { fallbackUse } from "../tool/fallback-use.ts";
import type { CallLog } from "./call-trace.ts";

let cached:
  | { provider: MeterProvider; recorder: ReturnType<typeof recorderOn> | undefined }
  | undefined;

/** Undefined until the app registers a meter provider. */
export function activeMetrics() {
  const provider = metrics.getMeterProvider();
  if (cached?.provider !== provider) {
    const meter = provider.getMeter(SCOPE_NAME);
    cached = { provider, recorder: meter === createNoopMeter() ? undefined : recorderOn(meter) };
  }
  return cached.recorder;
}

function recorderOn(meter: Meter) {
  const attempts = meter.createCounter(Metric.attempts, { description: "Attempts of a strategy." });
  const skips = meter.createCounter(Metric.skips, {
    description: "Strategies that did not start.",
  });
  const activations = meter.createCounter(Metric.activations, {
    description: "Starts of a strategy other than the primary.",
  });
  const completeness = meter.createHistogram(Metric.completeness, {
    description: "How much of what it was asked an attempt returned.",
    advice: { explicitBucketBoundaries: [...COMPLETENESS_BOUNDS] },
  });
  const latency = meter.createHistogram(Metric.latency, {
    description: "The duration of a whole call, in seconds.",
    advice: { explicitBucketBoundaries: [...LATENCY_BOUNDS_SECONDS] },
  });

  return {
    record(
      tool: string,
      outcome: Outcome,
      log: CallLog,
      gathered: Gathered | undefined,
      durationMs: number,
    ) {
      const labels = (strategy: string) => ({ chain_name: tool, strategy_name: strategy });
      latency.record(durationMs / 1000, { chain_name: tool, final_outcome: outcome });
      for (const attempt of log.attempts) {
        attempts.add(1, {
          ...labels(attempt.strategy),
          outcome: attempt.failure?.mode ?? attempt.outcome,
        });
        if (attempt.completeness !== undefined)
          completeness.record(attempt.completeness, labels(attempt.strategy));
      }
      for (const { strategy, reason } of log.skipped) skips.add(1, { ...labels(strategy), reason });
      for (const [strategy, served] of fallbackUse(log, gathered).activations) {
        activations.add(1, { ...labels(strategy), served: String(served) });
      }
    },
  };
}
