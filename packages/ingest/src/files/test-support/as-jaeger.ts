/** Clean OTLP/JSON as the traces that Jaeger's query service would answer with. */
const KINDS = [undefined, "internal", "server", "client", "producer", "consumer"];
const CODES = [undefined, "OK", "ERROR"];

const microseconds = (nanoseconds) => Number(BigInt(nanoseconds ?? 0) / 1000n);
const shortId = (id) => id.replace(/^0+/, "");

function plain(value) {
  if (value.arrayValue) return (value.arrayValue.values ?? []).map(plain);
  if (value.kvlistValue) {
    const pairs = value.kvlistValue.values ?? [];
    return Object.fromEntries(pairs.map((pair) => [pair.key, plain(pair.value)]));
  }
  return "intValue" in value ? Number(value.intValue) : Object.values(value)[0];
}

function tagOf({ key, value = {} }) {
  const item = plain(value) ?? "";
  if (typeof item === "object") return { key, type: "string", value: JSON.stringify(item) };
  const types = {
    intValue: "int64",
    doubleValue: "float64",
    boolValue: "bool",
    bytesValue: "binary",
  };
  return { key, type: types[Object.keys(value)[0]] ?? "string", value: item };
}

const textTags = (texts) =>
  Object.entries(texts).flatMap(([key, value]) => (value ? { key, type: "string", value } : []));

function spanOf(span, scope, processID) {
  const reference = (refType, { traceId, spanId }) => ({
    refType,
    traceID: shortId(traceId),
    spanID: shortId(spanId),
  });
  const parent = { traceId: span.traceId, spanId: span.parentSpanId };
  return {
    traceID: shortId(span.traceId),
    spanID: shortId(span.spanId),
    operationName: span.name,
    references: [
      ...(span.parentSpanId ? [reference("CHILD_OF", parent)] : []),
      ...(span.links ?? []).map((link) => reference("FOLLOWS_FROM", link)),
    ],
    startTime: microseconds(span.startTimeUnixNano),
    duration: microseconds(BigInt(span.endTimeUnixNano) - BigInt(span.startTimeUnixNano)),
    tags: [
      ...textTags({ "otel.scope.name": scope?.name, "otel.scope.version": scope?.version }),
      ...(span.attributes ?? []).map(tagOf),
      ...textTags({
        "span.kind": KINDS[span.kind],
        "otel.status_code": CODES[span.status?.code],
        "otel.status_description": span.status?.message,
      }),
      ...(span.status?.code === 2 ? [{ key: "error", type: "bool", value: true }] : []),
    ],
    logs: (span.events ?? []).map((event) => ({
      timestamp: microseconds(event.timeUnixNano),
      fields: [...textTags({ event: event.name }), ...(event.attributes ?? []).map(tagOf)],
    })),
    processID,
    warnings: null,
  };
}

export function asJaeger({ resourceSpans }) {
  const traces = new Map();
  for (const [index, { resource, scopeSpans }] of resourceSpans.entries()) {
    const tags = (resource?.attributes ?? []).map(tagOf);
    const service = tags.find(({ key }) => key === "service.name");
    const serviceName = service?.value ?? "OTLPResourceNoServiceName";
    for (const { scope, spans } of scopeSpans) {
      for (const span of spans) {
        const traceID = shortId(span.traceId);
        const trace = traces.get(traceID) ?? { traceID, spans: [], processes: {}, warnings: null };
        traces.set(traceID, trace);
        trace.spans.push(spanOf(span, scope, `p${index}`));
        trace.processes[`p${index}`] = { serviceName, tags: tags.filter((tag) => tag !== service) };
      }
    }
  }
  return [...traces.values()];
}
