import { MalformedError } from "../errors.ts";
import { isRecord } from "../is-record.ts";
import { jsonKeysOf } from "../json/json-keys.ts";
import { REQUEST } from "../schema.ts";
import { fromJaeger, isJaegerTrace } from "./jaeger.ts";
import { PARTIAL_TRACE } from "./tempo-reply.ts";

const OTHER_SIGNAL = /^resource_?(logs|metrics|profiles)$/i;

/** Other files that people take for traces, by the keys that give them away. */
const STRANGERS: [keys: string[], what: string][] = [
  [["traceId", "id"], "it is in Zipkin's format, not OTLP"],
  [["context", "start_time"], "it is a console exporter's output, not OTLP; use an OTLP exporter"],
  [["traces", "metrics"], "it is a search result from Tempo, with no spans; export each trace"],
  [["data", "errors"], "it is an answer from Jaeger with no traces in it"],
  [["traceId", "spanId"], 'it is a bare span; OTLP puts spans under "resourceSpans"'],
];

/** The OTLP requests in a JSON document. Throws `MalformedError` if it is something else. */
export function findRequests(document: unknown): { requests: unknown[]; warning?: string } {
  if (!isRecord(document)) throw new MalformedError("it is not OTLP: it is not a JSON object");
  // Tempo's API wraps a request in "trace", and version 3 of Jaeger's in "result".
  const request = [document, document.trace, document.result].find(isRequest);
  if (request) {
    const isPartial = document.status === "PARTIAL";
    return { requests: [request], warning: isPartial ? PARTIAL_TRACE : undefined };
  }
  const traces: unknown[] = Array.isArray(document.data) ? document.data : [document];
  if (traces.some(isJaegerTrace)) return { requests: traces.map(fromJaeger) };

  const keys = Object.keys(document);
  const signal = keys.map((key) => OTHER_SIGNAL.exec(key)?.[1]?.toLowerCase()).find(Boolean);
  if (signal) return { requests: [], warning: `its ${signal} were left out: Belay stores traces` };
  if (keys.length === 0) return { requests: [] };
  throw new MalformedError(describeStranger(keys));
}

function isRequest(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).some((key) => jsonKeysOf(REQUEST).has(key));
}

function describeStranger(keys: string[]): string {
  const [, what] = STRANGERS.find(([signs]) => signs.every((key) => keys.includes(key))) ?? [];
  const found = keys.slice(0, 5).map((key) => JSON.stringify(key.slice(0, 40)));
  return what ?? `it is not OTLP traces: expected "resourceSpans", found ${found.join(", ")}`;
}
