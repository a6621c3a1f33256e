import { Attr } from "@belay/sdk/conventions";
import type { SentSpan } from "../loads/sent-spans.ts";

const micros = (nanos: string) => Number(BigInt(nanos) / 1000n);
const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/** Zipkin v2 JSON. Its tags are all text, and it has no resource, so each span carries that too. */
export function encodeZipkin(spans: SentSpan[]): Uint8Array {
  const converted = spans.map((span) => {
    const { [Attr.serviceName]: serviceName, ...resource } = span.resource;
    const tags = {
      ...resource,
      ...span.attributes,
      ...(span.failed && { error: span.status.message || "true" }),
    };
    return {
      traceId: span.traceId,
      id: span.spanId,
      parentId: span.parentSpanId ?? undefined,
      name: span.name,
      timestamp: micros(span.startTimeUnixNano),
      duration: Math.max(1, micros(span.endTimeUnixNano) - micros(span.startTimeUnixNano)),
      localEndpoint: { serviceName },
      tags: Object.fromEntries(Object.entries(tags).map(([key, value]) => [key, asText(value)])),
      annotations: span.events.map(({ name, timeUnixNano, attributes }) => ({
        timestamp: micros(timeUnixNano),
        value: JSON.stringify({ event: name, ...attributes }),
      })),
    };
  });
  return Buffer.from(JSON.stringify(converted));
}
