import { createTraceState } from "@opentelemetry/api";
import { ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer";
import fc from "fast-check";
import { expect, it } from "vitest";
import { encodeSpans } from "./encode-spans.ts";

const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const few = (arbitrary) => fc.array(arbitrary, { maxLength: 3 });
const count = fc.nat(300);
const text = fc
  .tuple(fc.constantFrom("", "a", "é", "€", "😀", "\ud83d", "\ude00"), fc.nat(200), fc.string())
  .map(([unit, times, rest]) => unit.repeat(times) + rest);
const number = fc.oneof(
  fc.double(),
  fc.maxSafeInteger(),
  fc.constantFrom(-1, 2 ** 32, -(2 ** 32), 2 ** 63, -(2 ** 63)),
);
const scalar = fc.oneof(text, number, fc.boolean());
const attributes = fc.dictionary(text, fc.oneof(scalar, few(optional(scalar))), { maxKeys: 4 });
const time = fc.tuple(fc.nat(), fc.nat(999_999_999));
const hex = (length) =>
  fc.string({ unit: fc.constantFrom(..."0189afAF"), minLength: length, maxLength: length });
const ids = fc.record({
  traceId: hex(32),
  spanId: hex(16),
  traceFlags: fc.nat(3),
  isRemote: optional(fc.boolean()),
  traceState: optional(fc.constant(createTraceState("vendor=a"))),
});
const extras = { attributes: optional(attributes), droppedAttributesCount: optional(count) };
const span = fc.record({
  spanContext: ids.map((context) => () => context),
  parentSpanContext: optional(ids),
  name: text,
  kind: fc.nat(4),
  startTime: time,
  endTime: time,
  attributes,
  status: fc.record({ code: fc.nat(2), message: optional(text) }),
  events: few(fc.record({ name: text, time, ...extras })),
  links: few(fc.record({ context: ids, ...extras })),
  droppedAttributesCount: count,
  droppedEventsCount: count,
  droppedLinksCount: count,
  resource: fc.constantFrom({ attributes: { pid: 7 } }, { attributes: {}, schemaUrl: "urn:r" }),
  instrumentationScope: fc.constantFrom(
    { name: "belay" },
    {
      name: "b",
      version: "2",
      schemaUrl: "urn:s",
      attributes: { a: 1 },
      droppedAttributesCount: 1,
    },
  ),
});

const asHex = (bytes) => Buffer.from(bytes).toString("hex");

it("writes the very bytes that OpenTelemetry's serialiser does", () => {
  const property = fc.property(fc.array(span, { maxLength: 5 }), (spans) => {
    expect(asHex(encodeSpans(spans))).toBe(asHex(ProtobufTraceSerializer.serializeRequest(spans)));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it("leaves an earlier request as it was, also one with megabytes of text", () => {
  const [small] = fc.sample(span, { seed: 1, numRuns: 1 });
  const batches = [[small], [{ ...small, name: "€".repeat(2e6) }], [{ ...small, name: "b" }]];

  for (const [index, request] of batches.map(encodeSpans).entries()) {
    const expected = ProtobufTraceSerializer.serializeRequest(batches[index]);
    expect(Buffer.compare(request, expected)).toBe(0);
  }
});
