import { once } from "node:events";
import type { tracing } from "@opentelemetry/sdk-node";
import { onExit } from "signal-exit";
import { MAX_DELAY_MS } from "../clock.ts";
import { runtime } from "../runtime.ts";
import { deliverPending, startUpkeep, stopUpkeep } from "../upkeep.ts";
import { DropReport } from "./drop-report.ts";
import { fromForeign, fromRecorded } from "./exportable.ts";
import { lastRequests } from "./last-requests.ts";
import { type ForeignSpanSink, registerGlobal, spanProcessor } from "./register-global.ts";
import { resolveSettings, type TracingOptions } from "./settings.ts";
import { type ExportStats, SpanExporter } from "./span-exporter.ts";

export interface Tracing {
  /**
   * Sends every span that has ended, and every handoff. It never rejects, and returns after `timeoutMs` (5 s) at the
   * latest; what is then still `queued` is sent later.
   */
  flush(options?: { timeoutMs?: number }): Promise<ExportStats>;
  /** Flushes, then stops. A process that simply exits is flushed without it. */
  shutdown(options?: { timeoutMs?: number }): Promise<ExportStats>;
  stats(): ExportStats;
  /** Add it to the app's own provider to send other libraries' spans to Belay too. */
  readonly spanProcessor: tracing.SpanProcessor;
}

const FLUSH_TIMEOUT_MS = 5000;

/** Sends the SDK's spans to a Belay server. Of several calls, the latest gets the new spans. */
export function startTracing(options: TracingOptions = {}): Tracing {
  const settings = resolveSettings(options);
  const { resource, content } = settings;
  const exporter = new SpanExporter(settings, new DropReport(options.onDrop));

  async function flush({ timeoutMs = FLUSH_TIMEOUT_MS } = {}): Promise<ExportStats> {
    const deadline = new AbortController();
    // This timer is also what keeps the process alive until the server has answered.
    const timer = setTimeout(() => deadline.abort(), Math.min(timeoutMs, MAX_DELAY_MS));
    const work = Promise.all([
      exporter.flush(deadline.signal),
      deliverPending(),
      ...runtime.background,
    ]);
    await Promise.race([work, once(deadline.signal, "abort")]);
    clearTimeout(timer);
    return exporter.stats;
  }

  const sink: ForeignSpanSink = {
    content,
    accept: (span) => exporter.add(fromRecorded(span, resource)),
    acceptForeign: (span) => exporter.add(fromForeign(span, resource, content)),
    flush,
  };
  if (options.global !== false) registerGlobal(resource);
  runtime.sink = sink;
  runtime.server = settings.endpoint;
  startUpkeep();
  const unhookExit = onExit(
    () => exporter.flushSync(runtime.sink === sink ? lastRequests(settings.endpoint) : []),
    { alwaysLast: true },
  );

  return {
    flush,
    async shutdown(flushOptions) {
      const isLatest = runtime.sink === sink;
      if (isLatest) runtime.sink = undefined;
      await flush(flushOptions);
      if (isLatest && !runtime.sink) stopUpkeep();
      unhookExit();
      exporter.close();
      return exporter.stats;
    },
    stats: () => exporter.stats,
    spanProcessor,
  };
}
