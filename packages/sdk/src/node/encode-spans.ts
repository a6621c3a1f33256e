/**
 * Spans as an OTLP request. OpenTelemetry's serialiser gives the same bytes, but it goes through
 * every span twice and copies text a character at a time, which was up to half of a traced call.
 */
import type { Attributes, HrTime, Link, SpanContext } from "@opentelemetry/api";
import { PbfWriter } from "pbf";
import type { ExportableSpan } from "./exportable.ts";

type Spans = [ExportableSpan, ...ExportableSpan[]];
/** OTLP gives a scope attributes, though the tracer's type does not yet. */
type Scope = ExportableSpan["instrumentationScope"] & Omit<Link, "context">;

const FIXED_64 = 1;
const LENGTH_DELIMITED = 2;
const KNOWS_IF_REMOTE = 0x100;
const IS_REMOTE = 0x200;
/** From this length, native code repays the cost of calling it. */
const LONG_TEXT = 64;
const MAX_KEPT_BYTES = 2 ** 22;

const encoder = new TextEncoder();
let scratch = new PbfWriter();

export function encodeSpans(spans: ExportableSpan[]): Uint8Array {
  scratch.pos = 0;
  for (const ofResource of groupBy(spans, ({ resource }) => resource))
    scratch.writeMessage(1, writeResourceSpans, ofResource);
  const request = scratch.buf.slice(0, scratch.pos);
  if (scratch.length > MAX_KEPT_BYTES) scratch = new PbfWriter();
  return request;
}

function groupBy(spans: ExportableSpan[], keyOf: (span: ExportableSpan) => object) {
  const groups = new Map<object, Spans>();
  for (const span of spans) {
    const group = groups.get(keyOf(span));
    if (group) group.push(span);
    else groups.set(keyOf(span), [span]);
  }
  return groups.values();
}

function writeResourceSpans(spans: Spans, to: PbfWriter): void {
  const { attributes, schemaUrl } = spans[0].resource;
  to.writeMessage(1, writeResource, attributes);
  for (const ofScope of groupBy(spans, ({ instrumentationScope }) => instrumentationScope))
    to.writeMessage(2, writeScopeSpans, ofScope);
  writeIfAny(3, schemaUrl, to);
}

function writeResource(attributes: Attributes, to: PbfWriter): void {
  writeAttributes(1, attributes, to);
  to.writeVarintField(2, 0);
}

function writeScopeSpans(spans: Spans, to: PbfWriter): void {
  const scope = spans[0].instrumentationScope;
  to.writeMessage(1, writeScope, scope);
  for (const span of spans) to.writeMessage(2, writeSpan, span);
  writeIfAny(3, scope.schemaUrl, to);
}

function writeScope(scope: Scope, to: PbfWriter): void {
  writeText(1, scope.name, to);
  writeIfAny(2, scope.version, to);
  writeAttributes(3, scope.attributes, to);
  if (scope.droppedAttributesCount) to.writeVarintField(4, scope.droppedAttributesCount);
}

function writeSpan(span: ExportableSpan, to: PbfWriter): void {
  const [ids, parent] = [span.spanContext(), span.parentSpanContext];
  writeIds(ids, to);
  if (parent?.spanId) writeHex(4, parent.spanId, to);
  writeText(5, span.name, to);
  // OTLP keeps 0 for a kind that is not stated.
  to.writeVarintField(6, span.kind + 1);
  writeTime(7, span.startTime, to);
  writeTime(8, span.endTime, to);
  writeAttributes(9, span.attributes, to);
  to.writeVarintField(10, span.droppedAttributesCount);
  for (const event of span.events) to.writeMessage(11, writeEvent, event);
  to.writeVarintField(12, span.droppedEventsCount);
  for (const link of span.links) to.writeMessage(13, writeLink, link);
  to.writeVarintField(14, span.droppedLinksCount);
  to.writeMessage(15, writeStatus, span.status);
  to.writeFixed32Field(16, flagsOf(ids, parent?.isRemote));
}

function writeEvent(event: ExportableSpan["events"][number], to: PbfWriter): void {
  writeTime(1, event.time, to);
  writeText(2, event.name, to);
  writeAttributes(3, event.attributes, to);
  to.writeVarintField(4, event.droppedAttributesCount ?? 0);
}

function writeLink({ context, attributes, droppedAttributesCount = 0 }: Link, to: PbfWriter): void {
  writeIds(context, to);
  writeAttributes(4, attributes, to);
  to.writeVarintField(5, droppedAttributesCount);
  to.writeFixed32Field(6, flagsOf(context, context.isRemote));
}

function writeStatus({ code, message }: ExportableSpan["status"], to: PbfWriter): void {
  writeIfAny(2, message, to);
  to.writeVarintField(3, code);
}

function writeIds({ traceId, spanId, traceState }: SpanContext, to: PbfWriter): void {
  writeHex(1, traceId, to);
  writeHex(2, spanId, to);
  writeIfAny(3, traceState?.serialize(), to);
}

function flagsOf({ traceFlags }: SpanContext, isRemote: boolean | undefined): number {
  return (traceFlags & 0xff) | KNOWS_IF_REMOTE | (isRemote ? IS_REMOTE : 0);
}

function writeAttributes(field: number, attributes: object | undefined, to: PbfWriter): void {
  for (const pair of Object.entries(attributes ?? {})) to.writeMessage(field, writePair, pair);
}

function writePair([key, value]: [string, unknown], to: PbfWriter): void {
  writeText(1, key, to);
  to.writeMessage(2, writeValue, value);
}

function writeValue(value: unknown, to: PbfWriter): void {
  if (typeof value === "string") writeText(1, value, to);
  else if (typeof value === "boolean") to.writeBooleanField(2, value);
  else if (typeof value === "number") {
    const isInt64 = Number.isInteger(value) && value >= -(2 ** 63) && value < 2 ** 63;
    if (isInt64) to.writeVarintField(3, value);
    else to.writeDoubleField(4, value);
  } else if (Array.isArray(value)) to.writeMessage(5, writeList, value);
}

function writeList(values: unknown[], to: PbfWriter): void {
  for (const value of values) to.writeMessage(1, writeValue, value);
}

function writeIfAny(field: number, text: string | undefined, to: PbfWriter): void {
  if (text) writeText(field, text, to);
}

/** Untyped code leaves names out, as in `getTracer()`. */
function writeText(field: number, name: string | undefined, to: PbfWriter): void {
  const text = String(name ?? "");
  if (text.length >= LONG_TEXT) to.writeMessage(field, writeUtf8, text);
  else to.writeStringField(field, text);
}

function writeUtf8(text: string, to: PbfWriter): void {
  to.realloc(3 * text.length);
  to.pos += encoder.encodeInto(text, to.buf.subarray(to.pos)).written;
}

function writeHex(field: number, hex: string, to: PbfWriter): void {
  to.writeTag(field, LENGTH_DELIMITED);
  to.writeVarint(hex.length >> 1);
  to.realloc(hex.length);
  for (let at = 1; at < hex.length; at += 2)
    to.buf[to.pos++] = (digitOf(hex.charCodeAt(at - 1)) << 4) | digitOf(hex.charCodeAt(at));
}

/** A letter of either case has bit 6 set, and counts from 1 in its low four bits. */
function digitOf(code: number): number {
  return (code & 0xf) + 9 * (code >> 6);
}

function writeTime(field: number, [seconds, nanos]: HrTime, to: PbfWriter): void {
  to.writeTag(field, FIXED_64);
  to.realloc(8);
  to.dataView.setBigUint64(to.pos, whole(seconds) * 1_000_000_000n + whole(nanos), true);
  to.pos += 8;
}

/** Another library's span may have any number for a time, which must not cost the batch. */
function whole(number: number): bigint {
  return Number.isFinite(number) ? BigInt(Math.trunc(number)) : 0n;
}
