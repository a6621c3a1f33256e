import type { SpanFact } from "./facts.ts";

/** A valid, redacted span on its way to the store. */
export interface IncomingSpan {
  /** Lower-case hex. */
  traceId: string;
  fact: SpanFact;
  /** The OTLP `Span` message: the sender's own bytes unless redaction changed them. */
  bytes: Uint8Array;
  /** One object for all the spans that were sent under the same resource and scope. */
  origin: Origin;
  /** Parses the span's messages, which is slow: ask only the span that speaks for its trace. */
  preview(side: "request" | "response"): string | undefined;
}

/** The OTLP `Resource` and `InstrumentationScope` messages, redacted, with their schema URLs. */
export interface Origin {
  resource: Uint8Array;
  resourceSchemaUrl: string;
  scope: Uint8Array;
  scopeSchemaUrl: string;
}

/** About the bytes that it takes. */
export function sizeOfOrigin({ resource, resourceSchemaUrl, scope, scopeSchemaUrl }: Origin) {
  return resource.length + resourceSchemaUrl.length + scope.length + scopeSchemaUrl.length;
}

/** Spans that were turned away for one reason. */
export interface Refusal {
  reason: string;
  spans: number;
}

export interface DecodedBatch {
  spans: IncomingSpan[];
  refusals: Refusal[];
  /** Something that the sender should put right, although it cost no span. */
  warning?: string;
}

/** Bytes are base64; integers past 2^53, NaN and the infinities are strings. */
export type AttributeValue = string | number | boolean | null | AttributeValue[] | Attributes;
export interface Attributes {
  [key: string]: AttributeValue;
}

/** A stored span, whole, as plain JSON. */
export interface SpanView {
  spanId: string;
  parentSpanId: string | null;
  name: string;
  kind: "unspecified" | "internal" | "server" | "client" | "producer" | "consumer";
  startTimeUnixNano: string;
  endTimeUnixNano: string;
  status: { code: "unset" | "ok" | "error"; message: string };
  attributes: Attributes;
  events: { name: string; timeUnixNano: string; attributes: Attributes }[];
  links: { traceId: string; spanId: string; attributes: Attributes }[];
  resource: Attributes;
  scope: { name: string; version: string };
  /** Belay's reading of the span, whatever its dialect. */
  fact: SpanFact;
}
