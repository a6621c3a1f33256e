import { PbfWriter } from "pbf";
import type { IncomingSpan, Origin } from "../spans.ts";

/** Room for the tags and lengths around a span or a group. */
const FRAMING_BYTES = 32;

/** An OTLP `ExportTraceServiceRequest` that holds the spans, grouped by their origin. */
export function encodeRequest(spans: Pick<IncomingSpan, "bytes" | "origin">[]): Uint8Array {
  const groups = new Map<Origin, Uint8Array[]>();
  let size = 0;
  for (const { origin, bytes } of spans) {
    size += bytes.length + FRAMING_BYTES;
    const group = groups.get(origin);
    if (group) group.push(bytes);
    else {
      groups.set(origin, [bytes]);
      size += origin.resource.length + origin.scope.length + FRAMING_BYTES;
      size += (origin.resourceSchemaUrl.length + origin.scopeSchemaUrl.length) * 4;
    }
  }

  const writer = new PbfWriter(Buffer.allocUnsafe(size));
  for (const group of groups) writer.writeMessage(1, writeResourceSpans, group);
  return writer.finish();
}

type Group = [Origin, Uint8Array[]];

function writeResourceSpans(group: Group, writer: PbfWriter): void {
  const [origin] = group;
  writer.writeBytesField(1, origin.resource);
  writer.writeMessage(2, writeScopeSpans, group);
  if (origin.resourceSchemaUrl) writer.writeStringField(3, origin.resourceSchemaUrl);
}

function writeScopeSpans([origin, spans]: Group, writer: PbfWriter): void {
  writer.writeBytesField(1, origin.scope);
  for (const span of spans) writer.writeBytesField(2, span);
  if (origin.scopeSchemaUrl) writer.writeStringField(3, origin.scopeSchemaUrl);
}
