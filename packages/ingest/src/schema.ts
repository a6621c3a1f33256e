/** The messages of opentelemetry-proto 1.11 that make up a trace request. */

export const WireType = { varint: 0, fixed64: 1, delimited: 2, fixed32: 5 } as const;

const WIRE_TYPES = {
  bool: WireType.varint,
  uint32: WireType.varint,
  int64: WireType.varint,
  enum: WireType.varint,
  time: WireType.fixed64,
  double: WireType.fixed64,
  fixed32: WireType.fixed32,
  key: WireType.delimited,
  text: WireType.delimited,
  id: WireType.delimited,
  bytes: WireType.delimited,
  message: WireType.delimited,
} as const;

export type FieldType = keyof typeof WIRE_TYPES;

export interface Field {
  number: number;
  /** As OTLP/JSON spells it. */
  name: string;
  type: FieldType;
  wireType: number;
  message: Message | undefined;
  repeated: boolean;
}

export interface Message {
  name: string;
  /** By field number. */
  fields: (Field | undefined)[];
}

/** `[Message]` is a repeated field. */
type Fields = Record<string, [number: number, type: FieldType | Message | [Message]]>;

function message(name: string, fields: Fields): Message {
  return withFields({ name, fields: [] }, fields);
}

function withFields(owner: Message, fields: Fields): Message {
  for (const [name, [number, spec]] of Object.entries(fields)) {
    const repeated = Array.isArray(spec);
    const inner = repeated ? spec[0] : spec;
    const type = typeof inner === "string" ? inner : "message";
    const message = typeof inner === "string" ? undefined : inner;
    owner.fields[number] = { number, name, type, wireType: WIRE_TYPES[type], message, repeated };
  }
  return owner;
}

export const ANY_VALUE = message("AnyValue", {});
export const KEY_VALUE = message("KeyValue", { key: [1, "key"], value: [2, ANY_VALUE] });
export const ARRAY_VALUE = message("ArrayValue", { values: [1, [ANY_VALUE]] });
export const KEY_VALUE_LIST = message("KeyValueList", { values: [1, [KEY_VALUE]] });
withFields(ANY_VALUE, {
  stringValue: [1, "text"],
  boolValue: [2, "bool"],
  intValue: [3, "int64"],
  doubleValue: [4, "double"],
  arrayValue: [5, ARRAY_VALUE],
  kvlistValue: [6, KEY_VALUE_LIST],
  bytesValue: [7, "bytes"],
});

export const EVENT = message("Event", {
  timeUnixNano: [1, "time"],
  name: [2, "text"],
  attributes: [3, [KEY_VALUE]],
  droppedAttributesCount: [4, "uint32"],
});

export const LINK = message("Link", {
  traceId: [1, "id"],
  spanId: [2, "id"],
  traceState: [3, "text"],
  attributes: [4, [KEY_VALUE]],
  droppedAttributesCount: [5, "uint32"],
  flags: [6, "fixed32"],
});

export const STATUS = message("Status", { message: [2, "text"], code: [3, "enum"] });

export const SPAN = message("Span", {
  traceId: [1, "id"],
  spanId: [2, "id"],
  traceState: [3, "text"],
  parentSpanId: [4, "id"],
  name: [5, "text"],
  kind: [6, "enum"],
  startTimeUnixNano: [7, "time"],
  endTimeUnixNano: [8, "time"],
  attributes: [9, [KEY_VALUE]],
  droppedAttributesCount: [10, "uint32"],
  events: [11, [EVENT]],
  droppedEventsCount: [12, "uint32"],
  links: [13, [LINK]],
  droppedLinksCount: [14, "uint32"],
  status: [15, STATUS],
  flags: [16, "fixed32"],
});

export const SCOPE = message("InstrumentationScope", {
  name: [1, "text"],
  version: [2, "text"],
  attributes: [3, [KEY_VALUE]],
  droppedAttributesCount: [4, "uint32"],
});

export const RESOURCE = message("Resource", {
  attributes: [1, [KEY_VALUE]],
  droppedAttributesCount: [2, "uint32"],
});

export const SCOPE_SPANS = message("ScopeSpans", {
  scope: [1, SCOPE],
  spans: [2, [SPAN]],
  schemaUrl: [3, "text"],
});

export const RESOURCE_SPANS = message("ResourceSpans", {
  resource: [1, RESOURCE],
  scopeSpans: [2, [SCOPE_SPANS]],
  schemaUrl: [3, "text"],
});

export const REQUEST = message("ExportTraceServiceRequest", {
  resourceSpans: [1, [RESOURCE_SPANS]],
});

/** Each word's index is its number. */
export const SPAN_KINDS = [
  "unspecified",
  "internal",
  "server",
  "client",
  "producer",
  "consumer",
] as const;
export const STATUS_CODES = ["unset", "ok", "error"] as const;
