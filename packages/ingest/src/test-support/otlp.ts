/** Builds OTLP requests for tests. */
import { decodeJson } from "../decode-json.ts";
import { Transcoder } from "../json/transcode.ts";
import { encodeRequest } from "../protobuf/encode-request.ts";
import { viewSpans } from "../view-spans.ts";

export const TRACE_ID = "0af7651916cd43dd8448eb211c80319c";
export const START = "2026-03-04T05:06:07Z";
export const START_NS = BigInt(Date.parse(START)) * 1_000_000n;

export const hexId = (number: number, digits = 16) => number.toString(16).padStart(digits, "0");

function anyValue(value: unknown): object {
  if (typeof value === "string") return { stringValue: value };
  if (typeof value === "boolean") return { boolValue: value };
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return { intValue: String(value) };
  if (typeof value === "number") return { doubleValue: String(value) };
  if (Buffer.isBuffer(value)) return { bytesValue: value.toString("base64") };
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  return value ? { kvlistValue: { values: keyValues(value) } } : {};
}

export function keyValues(attributes: object) {
  return Object.entries(attributes).map(([key, value]) => ({ key, value: anyValue(value) }));
}

export function event(name: string, attributes: object) {
  return { name, timeUnixNano: String(START_NS), attributes: keyValues(attributes) };
}

/** A valid span of 250 ms. `fields` replaces any part of it. */
export function span(attributes: object = {}, fields: object = {}) {
  return {
    traceId: TRACE_ID,
    spanId: hexId(1),
    name: "work",
    startTimeUnixNano: String(START_NS),
    endTimeUnixNano: String(START_NS + 250_000_000n),
    attributes: keyValues(attributes),
    ...fields,
  };
}

export function request(
  spans: unknown[],
  resource: object = { "service.name": "shop" },
  scope: object = { name: "tests", version: "1.0" },
) {
  return {
    resourceSpans: [
      { resource: { attributes: keyValues(resource) }, scopeSpans: [{ scope, spans }] },
    ],
  };
}

export const asJson = (value: unknown) => Buffer.from(JSON.stringify(value));

/** Neither checked nor redacted. */
export function asProtobuf(value: unknown) {
  const transcoder = new Transcoder("standard");
  transcoder.add(value);
  return Buffer.from(transcoder.finish());
}

export function incoming(attributes: object, fields: object = {}) {
  const { spans, refusals } = decodeJson(asJson(request([span(attributes, fields)])));
  if (!spans[0]) throw new Error(`refused: ${refusals[0]?.reason}`);
  return spans[0];
}

export const factOf = (attributes: object, fields: object = {}) =>
  incoming(attributes, fields).fact;

export function previewsOf(attributes: object, fields: object = {}) {
  const { preview } = incoming(attributes, fields);
  return [preview("request"), preview("response")];
}

/** The spans as they would come back from the store. */
export const stored = (value: unknown) => viewSpans(encodeRequest(decodeJson(asJson(value)).spans));
