import { decodeJson, encodeRequest } from "@belay/ingest";
import { Attr, Operation } from "@belay/sdk/conventions";
import { agentTrace, type BenchSpan, SPANS_PER_TRACE } from "./agent-trace.ts";
import { Random } from "./random.ts";

export const BATCH_SIZE = 500;

export interface LoadShape {
  spans: number;
  /** The traces start evenly over this long, up to `endMs` or now. */
  overMs: number;
  /** How many runs share one trace id. */
  runsPerTrace: number;
  endMs?: number;
  release?: string;
}

export type Load = ReturnType<typeof buildLoad>;

/** OTLP requests, encoded beforehand so that the sender takes little CPU from the server. */
export function buildLoad(
  { spans, overMs, runsPerTrace, endMs = Date.now(), release = "1.0.0" }: LoadShape,
  random = new Random(),
) {
  const runs = spans / SPANS_PER_TRACE;
  const expected = {
    traces: 0,
    spans: 0,
    errorSpans: 0,
    toolCalls: 0,
    modelCalls: 0,
    inputTokens: 0,
    outputTokens: 0,
  };
  const bodies: Uint8Array[] = [];
  const batch: BenchSpan[] = [];
  let attributeBytes = 0;
  let traceId = "";

  for (let run = 0; run < runs; run++) {
    if (run % runsPerTrace === 0) {
      traceId = random.hex(16);
      expected.traces++;
    }
    for (const span of agentTrace(random, traceId, endMs - overMs * (1 - run / runs))) {
      const { attributes } = span;
      expected.spans++;
      expected.errorSpans += Number(span.failed);
      expected.toolCalls += Number(attributes[Attr.operation] === Operation.call);
      expected.modelCalls += Number(attributes[Attr.operation] === Operation.model);
      expected.inputTokens += Number(attributes[Attr.inputTokens] ?? 0);
      expected.outputTokens += Number(attributes[Attr.outputTokens] ?? 0);
      attributeBytes += Object.entries(attributes).flat().join("").length;
      batch.push(span);
    }
    if (batch.length >= BATCH_SIZE || run === runs - 1)
      bodies.push(encode(batch.splice(0), release));
  }
  return { bodies, expected, attributeBytes, lastTraceId: traceId };
}

const nanos = (ms: number) => String(BigInt(Math.round(ms * 1000)) * 1000n);

function keyValues(attributes: BenchSpan["attributes"]) {
  return Object.entries(attributes).map(([key, value]) => {
    if (typeof value === "string") return { key, value: { stringValue: value } };
    return { key, value: typeof value === "number" ? { intValue: value } : { boolValue: value } };
  });
}

function encode(batch: BenchSpan[], release: string): Uint8Array {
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
  return encodeRequest(decodeJson(Buffer.from(JSON.stringify(request))).spans);
}
