import { EVENT, LINK, SPAN, SPAN_KINDS, STATUS, STATUS_CODES } from "../schema.ts";
import type { SpanView } from "../spans.ts";
import { AttributeMap } from "./attribute-map.ts";
import { ByBytes } from "./by-bytes.ts";
import type { WireReader } from "./wire-reader.ts";

export interface SpanEvent {
  name: string;
  timeNs: bigint;
  attributes: AttributeMap;
}

interface SpanLink {
  traceId: string;
  spanId: string;
  attributes: AttributeMap;
}

/** A span as it was sent. Ids are lower-case hex, and empty when absent. */
export interface Span {
  traceId: string;
  spanId: string;
  parentSpanId: string;
  name: string;
  kind: SpanView["kind"];
  startNs: bigint;
  endNs: bigint;
  status: SpanView["status"];
  attributes: AttributeMap;
  events: SpanEvent[];
  links: SpanLink[];
}

const ids = new ByBytes((reader) => reader.hex());
const texts = new ByBytes((reader) => reader.text());

/** Reads the open field as a span. */
export function readSpan(reader: WireReader): Span {
  const span: Span = {
    traceId: "",
    spanId: "",
    parentSpanId: "",
    name: "",
    kind: "unspecified",
    startNs: 0n,
    endNs: 0n,
    status: { code: "unset", message: "" },
    attributes: new AttributeMap(reader),
    events: [],
    links: [],
  };
  for (let at = reader.pos, end = reader.end; at < end; ) {
    const name = reader.open(SPAN, at, end)?.name;
    at = reader.end;
    if (name === "attributes") span.attributes.addOpenField();
    else if (name === "traceId") span.traceId = ids.read(reader);
    else if (name === "spanId") span.spanId = ids.read(reader);
    else if (name === "parentSpanId") span.parentSpanId = ids.read(reader);
    else if (name === "name") span.name = texts.read(reader);
    else if (name === "kind") span.kind = SPAN_KINDS[reader.readVarint()] ?? "unspecified";
    else if (name === "startTimeUnixNano") span.startNs = reader.uint64();
    else if (name === "endTimeUnixNano") span.endNs = reader.uint64();
    else if (name === "status") readStatus(reader, span.status);
    else if (name === "events") span.events.push(readEvent(reader));
    else if (name === "links") span.links.push(readLink(reader));
  }
  return span;
}

function readStatus(reader: WireReader, status: Span["status"]): void {
  reader.eachField(STATUS, (name) => {
    if (name === "message") status.message = texts.read(reader);
    else status.code = STATUS_CODES[reader.readVarint()] ?? "unset";
  });
}

function readEvent(reader: WireReader): SpanEvent {
  const event = { name: "", timeNs: 0n, attributes: new AttributeMap(reader) };
  reader.eachField(EVENT, (name) => {
    if (name === "attributes") event.attributes.addOpenField();
    else if (name === "name") event.name = reader.text();
    else if (name === "timeUnixNano") event.timeNs = reader.uint64();
  });
  return event;
}

function readLink(reader: WireReader): SpanLink {
  const link = { traceId: "", spanId: "", attributes: new AttributeMap(reader) };
  reader.eachField(LINK, (name) => {
    if (name === "attributes") link.attributes.addOpenField();
    else if (name === "traceId") link.traceId = reader.hex();
    else if (name === "spanId") link.spanId = reader.hex();
  });
  return link;
}
