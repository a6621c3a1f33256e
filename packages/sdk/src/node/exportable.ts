import type { Attributes } from "@opentelemetry/api";
import type { resources, tracing } from "@opentelemetry/sdk-node";
import { SCOPE_NAME } from "../conventions.ts";
import { type ContentPolicy, scrub } from "../tracing/content.ts";
import { type RecordedSpan, toHrTime } from "../tracing/recorded-span.ts";
import { scrubAttributes } from "../tracing/scrub-attributes.ts";

export type ExportableSpan = tracing.ReadableSpan;

const SCOPE = { name: SCOPE_NAME };

export function fromRecorded(span: RecordedSpan, resource: resources.Resource): ExportableSpan {
  const { startMs, endMs = startMs } = span;
  const ids = span.spanContext();
  return {
    name: span.name,
    kind: span.kind,
    spanContext: () => ids,
    parentSpanContext: span.parent,
    startTime: toHrTime(startMs),
    endTime: toHrTime(endMs),
    duration: toHrTime(endMs - startMs),
    status: span.status,
    attributes: span.allAttributes(),
    events: span.events.map(({ name, timeMs, attributes }) => ({
      name,
      time: toHrTime(timeMs),
      attributes,
    })),
    links: span.links,
    ended: true,
    resource,
    instrumentationScope: SCOPE,
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  };
}

/** A redacted copy of another library's span, which other processors may still be reading. */
export function fromForeign(
  span: tracing.ReadableSpan,
  resource: resources.Resource,
  policy: ContentPolicy,
): ExportableSpan {
  const ids = span.spanContext();
  const { code, message } = span.status;
  const scrubbed = <Part extends { attributes?: Attributes }>(part: Part) => ({
    ...part,
    attributes: scrubAttributes(part.attributes ?? {}, policy),
  });
  return {
    name: scrub(span.name, "name", policy),
    kind: span.kind,
    spanContext: () => ids,
    parentSpanContext: span.parentSpanContext,
    startTime: span.startTime,
    endTime: span.endTime,
    duration: span.duration,
    status: { code, message: message && scrub(message, "status", policy) },
    attributes: scrubAttributes(span.attributes, policy),
    events: span.events.map(scrubbed),
    links: span.links.map(scrubbed),
    ended: true,
    resource,
    instrumentationScope: span.instrumentationScope,
    droppedAttributesCount: span.droppedAttributesCount,
    droppedEventsCount: span.droppedEventsCount,
    droppedLinksCount: span.droppedLinksCount,
  };
}
