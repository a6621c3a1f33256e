import { decodeJson, encodeRequest } from "@belay/ingest";
import { Attr } from "@belay/sdk/conventions";
import { agentTrace, type BenchSpan, SPANS_PER_TRACE, type TraceShape } from "./agent-trace.ts";
import { Random } from "./random.ts";
import { Recount, type Summary } from "./summary.ts";

export const BATCH_SIZE = 500;

export interface LoadShape extends TraceShape {
  spans: number;
  /** The traces start evenly over this long, up to `endMs` or now. */
  overMs: number;
  /** How many runs share one trace id. */
  runsPerTrace?: number;
  /** Over how many batches each run's spans are dealt out. It must divide their number. */
  batchesPerRun?: number;
  batchSize?: number;
  isJson?: boolean;
  endMs?: number;
  release?: string;
}

/** OTLP requests, encoded beforehand so that the sender takes little CPU from the server. */
export interface Load {
  bodies: Uint8Array[];
  isJson: boolean;
  expected: Summary;
  traceIds: string[];
}

export function buildLoad(shape: LoadShape, random = new Random()): Load {
  const { spans, overMs, runsPerTrace = 1, batchesPerRun = 1, batchSize = BATCH_SIZE } = shape;
  const { isJson = false, endMs = Date.now(), release = "1.0.0" } = shape;
  const runs = spans / SPANS_PER_TRACE;
  const recount = new Recount();
  const bodies: Uint8Array[] = [];
  const batches = Array.from({ length: batchesPerRun }, (): BenchSpan[] => []);
  let traceId = "";

  for (let run = 0; run < runs; run++) {
    if (run % runsPerTrace === 0) traceId = random.hex(16);
    const trace = agentTrace(random, traceId, endMs - overMs * (1 - run / runs), shape);
    for (const span of trace) recount.add(span);
    for (const batch of batches) {
      batch.push(...trace.splice(0, SPANS_PER_TRACE / batchesPerRun));
      if (batch.length < batchSize && run < runs - 1) continue;
      bodies.push((isJson ? encodeJson : encode)(batch.splice(0), release));
    }
  }
  return { bodies, isJson, expected: recount.summary(), traceIds: recount.traceIds };
}

const nanos = (ms: number) => String(BigInt(Math.round(ms * 1000)) * 1000n);

function keyValues(attributes: BenchSpan["attributes"]) {
  return Object.entries(attributes).map(([key, value]) => {
    if (typeof value === "string") return { key, value: { stringValue: value } };
    return { key, value: typeof value === "number" ? { intValue: value } : { boolValue: value } };
  });
}

/** An OTLP request in protobuf. */
export function encode(batch: BenchSpan[], release: string): Uint8Array {
  return encodeRequest(decodeJson(encodeJson(batch, release)).spans);
}

function encodeJson(batch: BenchSpan[], release: string): Uint8Array {
  const spans = batch.map(({ startMs, durationMs, failed, attributes, ...identity }) => ({
    ...identity,
    startTimeUnixNano: nanos(startMs),
    endTimeUnixNano: nanos(startMs + durationMs),
    status: failed ? { code: 2, message: `HTTP 503 after ${Math.round(durationMs)} ms` } : {},
    attributes: keyValues(attributes),
  }));
  const resource = {
    attributes: keyValues({
      [Attr.serviceName]: "bench",
      [Attr.environment]: "production",
      [Attr.release]: release,
    }),
  };
  const request = { resourceSpans: [{ resource, scopeSpans: [{ spans }] }] };
  return Buffer.from(JSON.stringify(request));
}
