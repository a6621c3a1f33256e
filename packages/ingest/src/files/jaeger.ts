/**
 * The JSON of Jaeger's UI and of its `/api/traces`, turned back into OTLP/JSON. A value of the
 * wrong type is passed on as it is, so that the transcoder refuses its span and no other. A missing
 * one becomes null, which OTLP/JSON reads as absent.
 */
import { Attr } from "@belay/sdk/conventions";
import { unwrapJson } from "../content/embedded-json.ts";
import { MalformedError } from "../errors.ts";
import { isRecord } from "../is-record.ts";

type Json = Record<string, unknown>;
type Group = { resource: Json; scope: Json; spans: Json[] };

export function isJaegerTrace(value: unknown): value is Json & { spans: unknown[] } {
  if (!isRecord(value) || !Array.isArray(value.spans)) return false;
  return "processes" in value || value.spans.some((span) => isRecord(span) && "spanID" in span);
}

export function fromJaeger(trace: unknown): Json {
  if (!isJaegerTrace(trace)) throw new MalformedError('a trace from Jaeger has no "spans"');
  const processes = isRecord(trace.processes) ? trace.processes : {};
  const groups = new Map<string, Group>();
  for (const item of trace.spans) {
    const span = isRecord(item) ? item : {};
    const tags = new Tags(span.tags);
    const scope = {
      name: tags.take("otel.scope.name") ?? tags.take("otel.library.name"),
      version: tags.take("otel.scope.version") ?? tags.take("otel.library.version"),
    };
    const key = JSON.stringify([span.process ?? span.processID, scope]);
    const group: Group = groups.get(key) ?? {
      resource: resourceOf(span.process ?? processes[String(unlessObject(span.processID))]),
      scope,
      spans: [],
    };
    groups.set(key, group);
    group.spans.push(spanOf(span, tags));
  }
  const resourceSpans = Array.from(groups.values(), ({ resource, ...scopeSpans }) => ({
    resource,
    scopeSpans: [scopeSpans],
  }));
  return { resourceSpans };
}

function resourceOf(process: unknown): Json {
  if (!isRecord(process)) return {};
  const { serviceName } = process;
  const isNamed = typeof serviceName === "string" && serviceName !== "OTLPResourceNoServiceName";
  const service = isNamed ? [{ key: "service.name", value: { stringValue: serviceName } }] : [];
  return { attributes: [...service, ...new Tags(process.tags).rest()] };
}

function spanOf(span: Json, tags: Tags): Json {
  const traceId = padded(span.traceID, 32);
  const references = recordsOf(span.references).map((reference) => ({
    isChild: reference.refType === "CHILD_OF",
    traceId: padded(reference.traceID, 32),
    spanId: padded(reference.spanID, 16),
  }));
  // Jaeger's own choice of a parent.
  const inTrace = references.filter((reference) => reference.traceId === traceId);
  const parent = inTrace.find(({ isChild }) => isChild) ?? inTrace[0];
  const code = tags.take("otel.status_code");
  const isError = tags.take("error", /^(true|false)$/) === "true";
  return {
    traceId,
    spanId: padded(span.spanID, 16),
    parentSpanId: parent?.spanId ?? padded(span.parentSpanID, 16),
    name: span.operationName ?? null,
    kind: tags.take("span.kind", /^(internal|server|client|producer|consumer)$/),
    traceState: tags.take("w3c.tracestate"),
    startTimeUnixNano: nanoseconds(span.startTime),
    endTimeUnixNano: nanoseconds(span.startTime, span.duration ?? 0),
    status: { code: isError ? "ERROR" : code, message: tags.take("otel.status_description") },
    attributes: tags.rest(),
    events: recordsOf(span.logs).map(eventOf),
    links: references.filter((reference) => reference !== parent),
  };
}

function eventOf(log: Json): Json {
  const fields = new Tags(log.fields);
  const name = fields.take("event") ?? fields.take("message");
  return { timeUnixNano: nanoseconds(log.timestamp), name, attributes: fields.rest() };
}

/** Jaeger keeps a span's kind, status and scope among its tags. */
class Tags {
  readonly #tags: Map<unknown, Json>;

  constructor(tags: unknown) {
    this.#tags = new Map(recordsOf(tags).map((tag) => [tag.key, tag]));
  }

  /** Removes the tag, unless its value is not one of those `expected`. */
  take(key: string, expected = /^/): string | null {
    const value = this.#tags.get(key)?.value ?? null;
    if (typeof value === "object" || !expected.test(String(value))) return null;
    this.#tags.delete(key);
    return String(value);
  }

  rest(): Json[] {
    return Array.from(this.#tags.values(), ({ key, type, value }) => ({
      key,
      // Jaeger turns lists into JSON text, and this is the one that Belay must have back.
      value: anyValueOf({ type, value: key === Attr.tags ? unwrapJson(value) : value }),
    }));
  }
}

/** Numbers and booleans may be written as strings, and then only `type` tells. */
function anyValueOf({ type, value = null }: Json): Json {
  if (type === "binary") return { bytesValue: value };
  if (type === "bool" || typeof value === "boolean") {
    return { boolValue: value === true || value === "true" };
  }
  if (type === "float64") return { doubleValue: value };
  if (type === "int64" || typeof value === "number") return { intValue: value };
  if (!Array.isArray(value)) return { stringValue: value };
  return { arrayValue: { values: value.map((item) => scalarOf(item)) } };
}

function scalarOf(item: unknown): Json {
  return anyValueOf({ value: typeof item === "object" ? JSON.stringify(item) : item });
}

/** Jaeger leaves out an id's leading zeros, and the upper half of a 64-bit trace id. */
function padded(id: unknown, digits: number): unknown {
  return typeof id === "string" && /^[0-9a-f]+$/i.test(id)
    ? id.padStart(digits, "0")
    : (id ?? null);
}

/** The sum of times in microseconds, or a value that the transcoder will refuse. */
function nanoseconds(...microseconds: unknown[]): string {
  const sum = Math.round(
    microseconds.reduce((sum: number, time) => sum + Number(unlessObject(time)), 0),
  );
  return `${sum}000`;
}

/** Converting an object throws if it has a key such as "toString". */
function unlessObject(value: unknown): unknown {
  return typeof value === "object" ? undefined : value;
}

function recordsOf(list: unknown): Json[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}
