import { MalformedError } from "../errors.ts";
import { isRecord } from "../is-record.ts";
import { jsonKeysOf } from "../json/json-keys.ts";
import { REQUEST } from "../schema.ts";

const OTHER_SIGNAL = /^resource_?(logs|metrics|profiles)$/i;

/** Picks the trace requests out of a file's documents, and says what the file is if it has none. */
export function findRequests(documents: unknown[]): { requests: unknown[]; warning?: string } {
  const requests: unknown[] = [];
  const otherSignals = new Set<string>();
  for (const document of documents.flat()) {
    if (!isRecord(document)) throw new MalformedError("it is not OTLP: it lists plain values");
    // Tempo's API wraps a request in "trace", and Jaeger's in "result".
    const request = [document, document.trace, document.result].find(isRequest);
    const keys = Object.keys(document);
    const signal = keys.map((key) => OTHER_SIGNAL.exec(key)?.[1]).find(Boolean);
    if (request) requests.push(request);
    else if (signal) otherSignals.add(signal.toLowerCase());
    else if (keys.length > 0) throw new MalformedError(describeStranger(document));
  }

  if (otherSignals.size === 0) return { requests };
  const signals = [...otherSignals].join(" and ");
  if (requests.length === 0) throw new MalformedError(`it holds OTLP ${signals}, not traces`);
  return { requests, warning: `its ${signals} were left out: Belay stores only traces` };
}

function isRequest(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).some((key) => jsonKeysOf(REQUEST).has(key));
}

function describeStranger(document: Record<string, unknown>): string {
  const [first]: unknown[] = Array.isArray(document.data) ? document.data : [document];
  if (isRecord(first) && "traceID" in first) return "it is in Jaeger's own format, not OTLP";
  if ("traceId" in document && "id" in document) return "it is in Zipkin's format, not OTLP";
  const keys = Object.keys(document).slice(0, 5);
  const found = keys.map((key) => JSON.stringify(key.slice(0, 40))).join(", ");
  return `it is not OTLP traces: expected "resourceSpans", found ${found}`;
}
