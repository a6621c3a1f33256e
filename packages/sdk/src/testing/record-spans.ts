import {
  type Attributes,
  type Context,
  context,
  ROOT_CONTEXT,
  type SpanStatus,
} from "@opentelemetry/api";
import { node } from "../node-builtins.ts";
import { runtime } from "../runtime.ts";
import { DEFAULT_CONTENT } from "../tracing/content.ts";
import { hasContextManager } from "../tracing/has-context-manager.ts";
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
  const takeBack = lendContextManager();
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
      takeBack?.();
    },
  };
}

/** Spans nest only through a context manager, which a test process seldom has. */
function lendContextManager(): (() => void) | undefined {
  if (!node || !runtime.runs || hasContextManager()) return undefined;
  const storage = new node.asyncHooks.AsyncLocalStorage<Context>();
  context.setGlobalContextManager({
    active: () => storage.getStore() ?? ROOT_CONTEXT,
    with: (entered, work, self, ...args) => storage.run(entered, () => work.apply(self, args)),
    bind: (_, target) => target,
    enable() {
      return this;
    },
    disable() {
      storage.disable();
      return this;
    },
  });
  return () => context.disable();
}
