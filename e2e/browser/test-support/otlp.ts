/** Small OTLP/JSON requests. Ids are numbers, and times are milliseconds after `at`. */
type Attributes = Record<string, string | number | boolean>;

interface SpanSketch {
  id: number;
  parent?: number;
  name: string;
  start?: number;
  ms?: number;
  error?: string;
  attributes?: Attributes;
  events?: { name: string; start: number; attributes: Attributes }[];
}

interface TraceSketch {
  id: number;
  at: string;
  spans: SpanSketch[];
}

export const traceId = (id: number) => id.toString(16).padStart(32, "0");
export const spanId = (id: number) => id.toString(16).padStart(16, "0");

export function otlp(...traces: TraceSketch[]) {
  const resource = { attributes: keyValues({ "service.name": "shop" }) };
  return { resourceSpans: [{ resource, scopeSpans: [{ spans: traces.flatMap(spansOf) }] }] };
}

function spansOf(trace: TraceSketch) {
  const nanos = (ms: number) => `${Date.parse(trace.at) + ms}000000`;
  return trace.spans.map(({ id, parent, name, start = 0, ms = 100, error, ...span }) => ({
    traceId: traceId(trace.id),
    spanId: spanId(id),
    parentSpanId: parent ? spanId(parent) : "",
    name,
    startTimeUnixNano: nanos(start),
    endTimeUnixNano: nanos(start + ms),
    status: error ? { code: 2, message: error } : {},
    attributes: keyValues(span.attributes),
    events: span.events?.map((event) => ({
      name: event.name,
      timeUnixNano: nanos(event.start),
      attributes: keyValues(event.attributes),
    })),
  }));
}

const VALUE_FIELDS = { string: "stringValue", number: "doubleValue", boolean: "boolValue" };

function keyValues(attributes: Attributes = {}) {
  return Object.entries(attributes).map(([key, value]) => ({
    key,
    value: { [VALUE_FIELDS[typeof value]]: value },
  }));
}

export function run(agent: string, request: string): SpanSketch {
  const messages = [{ role: "user", parts: [{ type: "text", content: request }] }];
  return {
    id: 1,
    name: `invoke_agent ${agent}`,
    attributes: {
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.agent.name": agent,
      "gen_ai.input.messages": JSON.stringify(messages),
    },
  };
}

/** A call under `run`. Without `belay.*` attributes it is another instrumentation's. */
export function call(tool: string, { attributes, ...span }: Partial<SpanSketch> = {}): SpanSketch {
  return {
    id: 2,
    parent: 1,
    name: `execute_tool ${tool}`,
    attributes: {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": tool,
      ...attributes,
    },
    ...span,
  };
}
