import type { Attributes, SpanStatus } from "@opentelemetry/api";
import { runtime } from "../runtime.ts";
import { DEFAULT_CONTENT } from "../tracing/content.ts";
import type { RecordedEvent } from "../tracing/recorded-span.ts";

export interface EndedSpan {
  name: string;
  traceId: string;
  spanId: string;
  parentSpanId: string | undefined;
  startMs: number;
  endMs: number;
  status: SpanStatus;
  attributes: Attributes;
  events: RecordedEvent[];
}

/** Collects the SDK's spans in memory, in the order in which they end, until `restore` is called. */
export function recordSpans(): { spans: EndedSpan[]; restore(): void } {
  const previous = runtime.sink;
  const spans: EndedSpan[] = [];
  runtime.sink = {
    content: DEFAULT_CONTENT,
    accept(span) {
      const { name, startMs, endMs = startMs, status, events } = span;
      const { traceId, spanId } = span.spanContext();
      const attributes = span.allAttributes();
      spans.push({
        name,
        traceId,
        spanId,
        parentSpanId: span.parent?.spanId,
        startMs,
        endMs,
        status,
        attributes,
        events,
      });
    },
  };
  return {
    spans,
    restore() {
      runtime.sink = previous;
    },
  };
}
