import { Attr } from "@belay/sdk/conventions";
import type { SpanView } from "@belay/store/views";
import { formatCount, formatDuration, formatPercent } from "../format/numbers.ts";
import type { Mark } from "../meaning/marks.ts";
import { spanMarks } from "../meaning/span-marks.ts";
import { type Field, presentFields } from "../ui/field-list.tsx";
import { type Clipped, clip, clipPayload } from "./payload.ts";
import { spanLabel } from "./span-label.ts";

export type Entry = Clipped & { label: string };

/** What the panel shows of a span. Its size is bounded, whatever the span holds. */
export interface SpanDetail {
  spanId: string;
  role: SpanView["fact"]["role"];
  label: string;
  marks: Mark[];
  fields: Field[];
  error: Clipped | null;
  payloads: Entry[];
  attributes: Entry[];
  events: { name: string; after: string; attributes: Entry[] }[];
  resource: Entry[];
  /** How many attributes and events were left out. */
  omitted: number;
}

const MAX_ATTRIBUTES = 200;
const MAX_EVENTS = 50;
const MAX_EVENT_ATTRIBUTES = 20;
const MAX_VALUE_LENGTH = 2000;

// Where OpenInference, OpenLLMetry, the Vercel AI SDK and Google's ADK keep the same content.
const INPUT_KEYS = [
  Attr.toolArguments,
  Attr.inputMessages,
  "input.value",
  "traceloop.entity.input",
  "ai.toolCall.args",
  "ai.prompt.messages",
  "ai.prompt",
  "gcp.vertex.agent.tool_call_args",
];
const OUTPUT_KEYS = [
  Attr.toolResult,
  Attr.outputMessages,
  "output.value",
  "traceloop.entity.output",
  "ai.toolCall.result",
  "ai.response.text",
  "gcp.vertex.agent.tool_response",
];

export function toSpanDetail(span: SpanView): SpanDetail {
  const { fact } = span;
  const rest = new Map(Object.entries(span.attributes));
  const takePayload = (label: string, keys: readonly string[]): Entry[] => {
    const key = keys.find((candidate) => rest.has(candidate)) ?? "";
    const value = rest.get(key);
    if (!key || value === undefined) return [];
    rest.delete(key);
    return [{ label, ...clipPayload(value) }];
  };
  const isCall = fact.role === "call";
  const payloads = [
    ...takePayload(isCall ? "Arguments" : "Input", INPUT_KEYS),
    ...takePayload("What the model was told", [Attr.modelOutput]),
    ...takePayload(isCall ? "Result" : "Output", OUTPUT_KEYS),
  ];

  let omitted = Math.max(span.events.length - MAX_EVENTS, 0);
  const entries = (attributes: SpanView["attributes"], max: number): Entry[] => {
    const all = Object.entries(attributes).sort(([a], [b]) => (a < b ? -1 : 1));
    omitted += Math.max(all.length - max, 0);
    return all.slice(0, max).map(([key, value]) => ({
      label: key.slice(0, MAX_VALUE_LENGTH),
      ...clip(value, MAX_VALUE_LENGTH),
    }));
  };
  const error = span.status.message || fact.errorMessage;
  return {
    spanId: span.spanId,
    role: fact.role,
    label: spanLabel(span),
    marks: spanMarks(fact),
    fields: fieldsOf(span),
    error: error ? clipPayload(error) : null,
    payloads,
    attributes: entries(Object.fromEntries(rest), MAX_ATTRIBUTES),
    events: span.events.slice(0, MAX_EVENTS).map(({ name, timeUnixNano, attributes }) => ({
      name: name.slice(0, MAX_VALUE_LENGTH),
      after: formatDuration(Math.max(Number(timeUnixNano) / 1000 - fact.startUs, 0) / 1000),
      attributes: entries(attributes, MAX_EVENT_ATTRIBUTES),
    })),
    resource: entries(span.resource, MAX_ATTRIBUTES),
    omitted,
  };
}

function fieldsOf({ fact, name, spanId }: SpanView): Field[] {
  const duration = (ms: number | undefined) => ms !== undefined && formatDuration(ms);
  return presentFields({
    Duration: formatDuration(fact.durationNs / 1e6),
    ...(fact.role === "call" && { "Served by": fact.servedBy }),
    ...(fact.role === "attempt" && {
      Tier: fact.tier === 0 ? "Primary" : `Fallback ${fact.tier}`,
      Timeout: duration(fact.timeoutMs),
      "Waited before": duration(fact.backoffMs),
      "Asked to wait": duration(fact.retryAfterMs),
    }),
    ...(fact.role === "model" && {
      Tokens: `${formatCount(fact.inputTokens)} in · ${formatCount(fact.outputTokens)} out`,
    }),
    Completeness:
      "completeness" in fact && fact.completeness !== undefined && formatPercent(fact.completeness),
    "Span name": name.slice(0, MAX_VALUE_LENGTH),
    "Span id": spanId,
  });
}
