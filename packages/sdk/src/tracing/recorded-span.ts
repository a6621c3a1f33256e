import {
  type Attributes,
  type AttributeValue,
  type Context,
  context,
  type Exception,
  isSpanContextValid,
  type Link,
  type Span,
  type SpanContext,
  SpanKind,
  type SpanStatus,
  SpanStatusCode,
  TraceFlags,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import { describeError, errorType } from "../classify/describe-error.ts";
import type { Clock } from "../clock.ts";
import { Attr } from "../conventions.ts";
import { isRecord } from "../json.ts";
import { runtime } from "../runtime.ts";
import { appTracer } from "./app-tracer.ts";
import { type ContentPolicy, DEFAULT_CONTENT, scrub } from "./content.ts";
import { newSpanId, newTraceId } from "./ids.ts";
import { scrubAttributes } from "./scrub-attributes.ts";
import type { SpanSink } from "./span-sink.ts";

export interface RecordedEvent {
  name: string;
  timeMs: number;
  attributes: Attributes;
}

/** What the spans of one tree have in common. */
interface Recorder {
  sink: SpanSink | undefined;
  appTracer: Tracer | undefined;
  clock: Clock;
  /** Dates the monotonic clock once for the tree, so that children lie inside their parents. */
  epochMs: number;
}

/**
 * A span of the SDK. It goes to Belay's sink whole and unsampled, and a twin with the same ids and
 * no content goes to the app's own provider. A provider's span could do neither.
 */
export class RecordedSpan implements Span {
  name: string;
  readonly kind: SpanKind;
  /** The SDK writes here directly. The `Span` methods, which are for app code, redact. */
  readonly attributes: Attributes;
  /** Arguments, results and messages. */
  readonly content: Record<string, string> = {};
  readonly events: RecordedEvent[] = [];
  readonly links: Link[] = [];
  readonly parent: SpanContext | undefined;
  readonly startMs: number;
  endMs: number | undefined;
  status: SpanStatus = { code: SpanStatusCode.UNSET };
  readonly #ids: SpanContext;
  readonly #context: Context;
  readonly #recorder: Recorder;
  readonly #twin: Span | undefined;

  /** A child of the active span. Undefined, at almost no cost, when nothing would receive it. */
  static start(
    name: string,
    attributes: Attributes,
    kind = SpanKind.INTERNAL,
  ): RecordedSpan | undefined {
    if (!isTracing()) return undefined;
    const active = context.active();
    const parent = trace.getSpan(active);
    const { sink, clock } = runtime;
    const epochMs =
      parent instanceof RecordedSpan && parent.#recorder.clock === clock && parent.isRecording()
        ? parent.#recorder.epochMs
        : clock.now() - clock.monotonic();
    const recorder = { sink, appTracer: appTracer(), clock, epochMs };
    return new RecordedSpan(name, attributes, kind, parent, active, recorder);
  }

  private constructor(
    name: string,
    attributes: Attributes,
    kind: SpanKind,
    parent: Span | undefined,
    active: Context,
    recorder: Recorder,
  ) {
    this.name = name;
    this.kind = kind;
    this.attributes = attributes;
    this.#context = active;
    this.#recorder = recorder;
    this.startMs = this.#nowMs();
    const parentIds = parent?.spanContext();
    this.parent =
      parent instanceof RecordedSpan || (parentIds && isSpanContextValid(parentIds))
        ? parentIds
        : undefined;
    this.#twin = recorder.appTracer?.startSpan(
      name,
      { kind, attributes, startTime: toHrTime(this.startMs) },
      parent instanceof RecordedSpan ? trace.setSpan(active, parent) : active,
    );
    this.#ids = idsOf(this.#twin, this.parent);
  }

  child(name: string, attributes: Attributes): RecordedSpan {
    return new RecordedSpan(
      name,
      attributes,
      SpanKind.INTERNAL,
      this,
      this.#context,
      this.#recorder,
    );
  }

  /** Runs `work` with this span active, so that other instrumentation nests under it. */
  activate<Result>(work: () => Result): Result {
    return context.with(trace.setSpan(this.#context, this), work);
  }

  get takesContent(): boolean {
    return this.#recorder.sink !== undefined && this.#policy.to !== "nobody";
  }

  /** `read` runs only if content is on. It runs the user's `toJSON` and getters, so it may throw. */
  setContent(attribute: string, read: () => string): void {
    if (!this.takesContent) return;
    let text: string;
    try {
      text = read();
    } catch (error) {
      text = `[unreadable: ${describeError(error)}]`;
    }
    this.content[attribute] = scrub(text, attribute, this.#policy);
  }

  /** What Belay is sent: the attributes that have a value, and the content. */
  allAttributes(): Attributes {
    const all: Attributes = {};
    for (const key in this.attributes) {
      if (this.attributes[key] !== undefined) all[key] = this.attributes[key];
    }
    return Object.assign(all, this.content);
  }

  fail(type: string, message: string, cause?: unknown): void {
    this.attributes[Attr.errorType] = type;
    this.setStatus({ code: SpanStatusCode.ERROR, message });
    if (cause instanceof Error) this.recordException(cause);
  }

  spanContext(): SpanContext {
    return this.#ids;
  }

  isRecording(): boolean {
    return this.endMs === undefined;
  }

  setAttribute(key: string, value: AttributeValue): this {
    return this.setAttributes({ [key]: value });
  }

  setAttributes(attributes: Attributes): this {
    if (this.isRecording())
      Object.assign(this.attributes, scrubAttributes(attributes, this.#policy));
    return this;
  }

  addEvent(name: string, attributesOrTime?: unknown): this {
    if (!this.isRecording()) return this;
    const given =
      isRecord(attributesOrTime) && !Array.isArray(attributesOrTime) ? attributesOrTime : {};
    this.events.push({
      name,
      timeMs: this.#nowMs(),
      attributes: scrubAttributes(given, this.#policy),
    });
    return this;
  }

  addLink(link: Link): this {
    return this.addLinks([link]);
  }

  addLinks(links: Link[]): this {
    for (const link of this.isRecording() ? links : []) {
      this.links.push({
        ...link,
        attributes: scrubAttributes(link.attributes ?? {}, this.#policy),
      });
    }
    return this;
  }

  setStatus({ code, message }: SpanStatus): this {
    if (this.isRecording())
      this.status = { code, message: message && scrub(message, "status", this.#policy) };
    return this;
  }

  updateName(name: string): this {
    if (this.isRecording()) this.name = name;
    return this;
  }

  recordException(exception: Exception): void {
    this.addEvent("exception", {
      "exception.type": errorType(exception),
      "exception.message": describeError(exception),
      "exception.stacktrace": typeof exception === "string" ? undefined : exception.stack,
    });
  }

  end(): void {
    if (!this.isRecording()) return;
    this.endMs = this.#nowMs();
    if (this.#twin) this.#endTwin(this.#twin, this.endMs);
    this.#recorder.sink?.accept(this);
  }

  #endTwin(twin: Span, endMs: number): void {
    twin.updateName(this.name).setAttributes(this.attributes).setStatus(this.status);
    if (this.#policy.to === "everywhere") twin.setAttributes(this.content);
    if (this.links.length > 0) twin.addLinks(this.links);
    for (const event of this.events)
      twin.addEvent(event.name, event.attributes, toHrTime(event.timeMs));
    twin.end(toHrTime(endMs));
  }

  get #policy(): ContentPolicy {
    return this.#recorder.sink?.content ?? DEFAULT_CONTENT;
  }

  #nowMs(): number {
    return this.#recorder.epochMs + this.#recorder.clock.monotonic();
  }
}

export function isTracing(): boolean {
  return runtime.sink !== undefined || appTracer() !== undefined;
}

export function toHrTime(ms: number): [seconds: number, nanos: number] {
  const seconds = Math.floor(ms / 1000);
  return [seconds, Math.floor((ms - seconds * 1000) * 1e6)];
}

/** The twin's ids, unless its provider made none: a suppressed span has none, or its parent's. */
function idsOf(twin: Span | undefined, parent: SpanContext | undefined): SpanContext {
  const ids = twin?.spanContext();
  if (ids && isSpanContextValid(ids) && ids.spanId !== parent?.spanId) return ids;
  return {
    traceId: parent?.traceId ?? newTraceId(),
    spanId: newSpanId(),
    traceFlags: TraceFlags.SAMPLED,
    traceState: parent?.traceState,
  };
}
