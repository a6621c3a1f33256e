import { startTracing } from "@belay/sdk/node";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { NodeSDK, tracing } from "@opentelemetry/sdk-node";
import { belayCall } from "./belay.ts";
import { cockatielCall, opossumCall } from "./peers.ts";
import { withSpans } from "./traced-peer.ts";
import type { Call, Workload } from "./workload.ts";

export interface Contender {
  call: Call;
  /** Sends the spans so far, and says how many have been exported in all. */
  flush?(): Promise<number>;
}

type Setup = (workload: Workload, url: string) => Contender;

const fastestCockatiel = (workload: Workload) => cockatielCall(workload, false);
const defaultCockatiel = (workload: Workload) => cockatielCall(workload, true);

export const UNTRACED: Record<string, Setup> = {
  Belay: (workload) => ({ call: belayCall(workload) }),
  "cockatiel, fastest": (workload) => ({ call: fastestCockatiel(workload) }),
  "cockatiel, default": (workload) => ({ call: defaultCockatiel(workload) }),
  opossum: (workload) => ({ call: opossumCall(workload) }),
};

export const TRACED: Record<string, Setup> = {
  "Belay, traced"(workload, url) {
    const { flush } = startTracing({ url });
    return { call: belayCall(workload), flush: async () => (await flush()).exported };
  },
  "cockatiel, fastest, traced": (workload, url) =>
    onOpenTelemetry(withSpans(fastestCockatiel, workload), url),
  "cockatiel, default, traced": (workload, url) =>
    onOpenTelemetry(withSpans(defaultCockatiel, workload), url),
};

function onOpenTelemetry(call: Call, url: string): Contender {
  const otlp = new OTLPTraceExporter({ url: `${url}/v1/traces` });
  let exported = 0;
  const processor = new tracing.BatchSpanProcessor({
    export(spans, done) {
      exported += spans.length;
      otlp.export(spans, done);
    },
    shutdown: () => otlp.shutdown(),
  });
  new NodeSDK({
    spanProcessors: [processor],
    autoDetectResources: false,
    metricReaders: [],
    logRecordProcessors: [],
  }).start();
  return { call, flush: () => processor.forceFlush().then(() => exported) };
}
