import { countFields } from "./protobuf/count-fields.ts";
import { readRequest } from "./protobuf/read-request.ts";
import { readSpan } from "./protobuf/read-span.ts";
import { WireReader } from "./protobuf/wire-reader.ts";
import { SCOPE, SPAN } from "./schema.ts";
import { type SpanView, sizeOfOrigin } from "./spans.ts";
import { deploymentOf, toFact } from "./to-fact.ts";

/** What a field, and an event or a link besides, take as objects. */
const [FIELD_BYTES, ENTRY_BYTES] = [24, 160];

/** Every span of a request that `encodeRequest` wrote, whole. */
export function viewSpans(request: Uint8Array): SpanView[] {
  return Array.from(eachSpanView(request), ({ view }) => view);
}

/** The same one at a time, each with about the memory that its view takes. */
export function* eachSpanView(request: Uint8Array): Generator<{ view: SpanView; bytes: number }> {
  const reader = new WireReader(request);
  for (const { origin, resource: resourceAttributes, spans } of readRequest(reader)) {
    const deployment = deploymentOf(resourceAttributes);
    const resource = resourceAttributes.toObject();
    const scope = readScope(origin.scope);
    for (const _ of spans) {
      const encoded = reader.end - reader.pos + FIELD_BYTES * countFields(reader, SPAN, Infinity);
      const span = readSpan(reader);
      const fact = toFact(span, deployment);
      const view = {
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
      };
      const entries = span.events.length + span.links.length;
      yield { view, bytes: encoded + ENTRY_BYTES * entries + sizeOfOrigin(origin) };
    }
  }
}

function readScope(bytes: Uint8Array): SpanView["scope"] {
  const scope = { name: "", version: "" };
  const reader = new WireReader(bytes);
  reader.eachField(SCOPE, (name) => {
    if (name === "name" || name === "version") scope[name] = reader.text();
  });
  return scope;
}
