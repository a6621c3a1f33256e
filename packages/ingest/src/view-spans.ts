import { readRequest } from "./protobuf/read-request.ts";
import { readSpan } from "./protobuf/read-span.ts";
import { WireReader } from "./protobuf/wire-reader.ts";
import { SCOPE } from "./schema.ts";
import type { SpanView } from "./spans.ts";
import { deploymentOf, toFact } from "./to-fact.ts";

/** Every span of a request that `encodeRequest` wrote, whole. */
export function viewSpans(request: Uint8Array): SpanView[] {
  const views: SpanView[] = [];
  const reader = new WireReader(request);
  for (const { origin, resource: resourceAttributes, spans } of readRequest(reader)) {
    const deployment = deploymentOf(resourceAttributes);
    const resource = resourceAttributes.toObject();
    const scope = readScope(origin.scope);
    for (const _ of spans) {
      const span = readSpan(reader);
      const fact = toFact(span, deployment);
      views.push({
        spanId: span.spanId,
        parentSpanId: fact.parentSpanId ?? null,
        name: span.name,
        kind: span.kind,
        startTimeUnixNano: String(span.startNs),
        endTimeUnixNano: String(span.endNs),
        status: span.status,
        attributes: span.attributes.toObject(),
        events: span.events.map(({ name, timeNs, attributes }) => ({
          name,
          timeUnixNano: String(timeNs),
          attributes: attributes.toObject(),
        })),
        links: span.links.map((link) => ({ ...link, attributes: link.attributes.toObject() })),
        resource,
        scope,
        fact,
      });
    }
  }
  return views;
}

function readScope(bytes: Uint8Array): SpanView["scope"] {
  const scope = { name: "", version: "" };
  const reader = new WireReader(bytes);
  reader.eachField(SCOPE, (name) => {
    if (name === "name" || name === "version") scope[name] = reader.text();
  });
  return scope;
}
