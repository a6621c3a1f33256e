import { NodeSDK, type resources, tracing } from "@opentelemetry/sdk-node";
import { SCOPE_NAME } from "../conventions.ts";
import { runtime } from "../runtime.ts";
import { globalProvider } from "../tracing/app-tracer.ts";
import { hasContextManager } from "../tracing/has-context-manager.ts";
import type { SpanSink } from "../tracing/span-sink.ts";

/** A sink that also takes the spans of other libraries. */
export interface ForeignSpanSink extends SpanSink {
  acceptForeign(span: tracing.ReadableSpan): void;
  flush(): Promise<unknown>;
}

function currentSink(): Partial<ForeignSpanSink> | undefined {
  return runtime.sink;
}

/**
 * Hands other libraries' spans to whichever `startTracing` is the latest, since a provider can be
 * registered only once and libraries hold on to its tracers.
 */
export const spanProcessor: tracing.SpanProcessor = {
  onStart() {},
  onEnd(span) {
    // The SDK's own spans reach the sink directly, with their content.
    if (span.instrumentationScope.name !== SCOPE_NAME) currentSink()?.acceptForeign?.(span);
  },
  async forceFlush() {
    await currentSink()?.flush?.();
  },
  shutdown: () => spanProcessor.forceFlush(),
};

/** Registers what the app has not: a provider with its propagator, and a context manager. */
export function registerGlobal(resource: resources.Resource): void {
  const hasProvider = globalProvider() !== undefined;
  const keepsContext = hasContextManager();
  if (hasProvider && keepsContext) return;
  new NodeSDK({
    resource,
    autoDetectResources: false,
    sampler: new tracing.AlwaysOnSampler(),
    spanProcessors: hasProvider ? [] : [spanProcessor],
    // Left out, these would export metrics and logs to a default address.
    metricReaders: [],
    logRecordProcessors: [],
    ...(hasProvider && { textMapPropagator: null }),
    // NodeSDK takes null to mean "register none", though its type does not say so.
    ...(keepsContext && { contextManager: null as never }),
  }).start();
  if (!hasProvider) runtime.ownProvider = globalProvider();
}
