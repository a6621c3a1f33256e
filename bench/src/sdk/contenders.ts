import { startTracing, type TracingOptions } from "@belay/sdk/node";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { NodeSDK, tracing } from "@opentelemetry/sdk-node";
import { belayCall, belayCallUnderContract } from "./belay.ts";
import { cockatielCall, opossumCall } from "./peers.ts";
import { withSpans } from "./traced-peer.ts";
import type { Call, Workload } from "./workload.ts";

export interface Contender {
  call: Call;
  /** Sends the spans so far, and says how many have been exported in all. */
  flush?(): Promise<number>;
}

type Setup = (workload: Workload, url: string) => Contender | Promise<Contender>;

const fastestCockatiel = (workload: Workload) => cockatielCall(workload, false);
const defaultCockatiel = (workload: Workload) => cockatielCall(workload, true);

export const UNTRACED: Record<string, Setup> = {
  Belay: (workload) => ({ call: belayCall(workload) }),
  "Belay, contract": async (workload) => ({ call: await belayCallUnderContract(workload) }),
  "cockatiel, fastest": (workload) => ({ call: fastestCockatiel(workload) }),
  "cockatiel, default": (workload) => ({ call: defaultCockatiel(workload) }),
  opossum: (workload) => ({ call: opossumCall(workload) }),
};

export const TRACED: Record<string, Setup> = {
  "Belay, traced": (workload, url) => onBelay(belayCall(workload), { url }),
  "Belay, contract, traced": async (workload, url) =>
    onBelay(await belayCallUnderContract(workload), { url }),
  "cockatiel, fastest, traced": (workload, url) =>
    onOpenTelemetry(withSpans(fastestCockatiel, workload), url),
  "cockatiel, default, traced": (workload, url) =>
    onOpenTelemetry(withSpans(defaultCockatiel, workload), url),
};

export const CONTENT: Record<string, Setup> = {
  "content off": (workload, url) => onBelay(belayCall(workload), { url, content: false }),
  "content on": (workload, url) => onBelay(belayCall(workload), { url }),
};

function onBelay(call: Call, options: TracingOptions): Contender {
  const { flush } = startTracing(options);
  return { call, flush: async () => (await flush()).exported };
}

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
