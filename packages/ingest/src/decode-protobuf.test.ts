import fc from "fast-check";
import { PbfWriter } from "pbf";
import { describe, expect, it } from "vitest";
import {
  decodeProtobuf,
  decodeProtobufInTurns,
  encodeRequest,
  MalformedError,
  viewSpans,
} from "./index.ts";
import {
  asProtobuf,
  event,
  factOf,
  hexId,
  keyValues,
  request,
  START,
  START_NS,
  span,
  stored,
  TRACE_ID,
} from "./test-support/otlp.ts";

const rich = span(
  { text: "søk 🔎", count: -3, list: [1, "two", [true]], map: { inner: { ratio: 0.5 } } },
  {
    kind: 3,
    parentSpanId: hexId(9),
    status: { code: 2, message: "no stock" },
    events: [event("retry", { after: 2 })],
    links: [{ traceId: hexId(7, 32), spanId: hexId(8), attributes: keyValues({ why: "batch" }) }],
  },
);

/** Wraps bytes in one length-delimited field after another, innermost first. */
function wrap(bytes, ...fields) {
  return fields.reduce((inner, field) => {
    const writer = new PbfWriter();
    writer.writeBytesField(field, inner);
    return Buffer.from(writer.finish());
  }, bytes);
}

const bytesOf = (value) => decodeProtobuf(asProtobuf(request([value]))).spans[0].bytes;

describe("a valid request", () => {
  it("comes back whole from what is stored", () => {
    expect(stored(request([rich]))).toEqual([
      {
        spanId: hexId(1),
        parentSpanId: hexId(9),
        name: "work",
        kind: "client",
        startTimeUnixNano: String(START_NS),
        endTimeUnixNano: String(START_NS + 250_000_000n),
        status: { code: "error", message: "no stock" },
        attributes: {
          text: "søk 🔎",
          count: -3,
          list: [1, "two", [true]],
          map: { inner: { ratio: 0.5 } },
        },
        events: [{ name: "retry", timeUnixNano: String(START_NS), attributes: { after: 2 } }],
        links: [{ traceId: hexId(7, 32), spanId: hexId(8), attributes: { why: "batch" } }],
        resource: { "service.name": "shop" },
        scope: { name: "tests", version: "1.0" },
        fact: expect.objectContaining({
          role: "other",
          startUs: Date.parse(START) * 1000,
          durationNs: 250_000_000,
          isError: true,
          errorMessage: "no stock",
          service: "shop",
        }),
      },
    ]);
  });

  it("shows as strings the values that JSON cannot hold", () => {
    const values = { big: 2n ** 63n - 1n, low: -(2n ** 63n), nan: NaN, raw: Buffer.from([1, 255]) };
    expect(stored(request([span({ ...values, nothing: null })]))[0].attributes).toEqual({
      big: "9223372036854775807",
      low: "-9223372036854775808",
      nan: "NaN",
      raw: "Af8=",
      nothing: null,
    });
  });

  it("keeps the sender's own bytes", () => {
    const { bytes } = decodeProtobuf(asProtobuf(request([rich]))).spans[0];
    const sent = wrap(bytes, 2, 2, 1);
    const [kept] = decodeProtobuf(sent).spans;
    expect(kept.bytes).toEqual(bytes);
    expect(kept.bytes.buffer).toBe(sent.buffer);
  });

  it("may name its resource after its spans", () => {
    const resource = { attributes: keyValues({ "deployment.environment": "staging" }) };
    const body = asProtobuf({ resourceSpans: [{ scopeSpans: [{ spans: [span()] }], resource }] });
    expect(decodeProtobuf(body).spans[0].fact.environment).toBe("staging");
  });

  it("keeps each span with its own resource", () => {
    const groups = ["a", "b"].flatMap(
      (name) => request([span({}, { name })], { "service.name": name }).resourceSpans,
    );
    const pairs = stored({ resourceSpans: groups }).map((view) => [view.name, view.fact.service]);
    expect(pairs.join(" ")).toBe("a,a b,b");
  });

  it("tells apart more keys than it can cache", () => {
    const attributes = Object.fromEntries(Array.from({ length: 40_000 }, (_, n) => [`k.${n}`, n]));
    expect(stored(request([span(attributes)]))[0].attributes).toEqual(attributes);
  });

  it("treats __proto__ as any other key", () => {
    const [view] = stored(request([span({ ["__proto__"]: { a: 1 } })]));
    expect(JSON.stringify(view.attributes)).toBe('{"__proto__":{"a":1}}');
  });
});

describe("one bad span", () => {
  const endingAt = (ns) => ({ endTimeUnixNano: String(ns) });

  it.each([
    [{ traceId: TRACE_ID.slice(2) }, "trace id is not 16 bytes"],
    [{ traceId: hexId(0, 32) }, "trace id is all zeros"],
    [{ spanId: "" }, "span id is not 8 bytes"],
    [{ spanId: hexId(0) }, "span id is all zeros"],
    [{ parentSpanId: "abcd" }, "parent span id"],
    [{ startTimeUnixNano: "0" }, "start time is missing"],
    [{ startTimeUnixNano: String(Date.parse(START)) }, "must be in nanoseconds"],
    [{ startTimeUnixNano: String(2n ** 64n - 1n) }, "between the years"],
    [endingAt(2n ** 64n - 1n), "more than 100 days"],
  ])("is refused for %j, and the others are kept", (fields, reason) => {
    const batch = decodeProtobuf(asProtobuf(request([span(), span({}, fields), span()])));
    expect(batch.spans).toHaveLength(2);
    expect(batch.refusals).toEqual([{ reason: expect.stringContaining(reason), spans: 1 }]);
  });

  it("is refused when it nests deeply enough to overflow the stack", () => {
    const value = wrap(Buffer.alloc(0), ...Array(6000).fill([1, 5]).flat());
    const deep = Buffer.concat([bytesOf(span()), wrap(value, 2, 9)]);
    const spans = Buffer.concat([wrap(deep, 2), wrap(bytesOf(span()), 2)]);
    const batch = decodeProtobuf(wrap(spans, 2, 1));
    expect(batch.spans).toHaveLength(1);
    expect(batch.refusals[0].reason).toContain("nested");
  });

  it("is kept with no duration when its clock ran backwards", () => {
    expect(factOf({}, endingAt(START_NS - 5n)).durationNs).toBe(0);
  });

  it.each([hexId(0), hexId(1), ""])("is a root when its parent is %j", (parentSpanId) => {
    expect(factOf({}, { parentSpanId }).parentSpanId).toBeUndefined();
  });

  it("gives its fact only text that PostgreSQL can store and index", () => {
    const fact = factOf({ "user.id": `${"a".repeat(198)}${"🔎".repeat(500)}` }, { name: "a\0b" });
    expect(fact.name).toBe("a\uFFFDb");
    expect(fact.userId).toBe(`${"a".repeat(198)}\uFFFD…`);
  });
});

describe("bad bytes", () => {
  const body = asProtobuf(request([rich]));

  it("are refused wherever the request is cut", () => {
    for (let length = 1; length < body.length; length++) {
      expect(() => decodeProtobuf(body.subarray(0, length))).toThrow(/cut short/);
    }
  });

  it.each([
    [Buffer.from("{}"), "unknown wire type 3"],
    [Buffer.from([0, 0]), "invalid field number"],
    [Buffer.alloc(12, 0xff), "longer than 10 bytes"],
    [wrap(Buffer.from([0x08, 1]), 2, 2, 1), "Span has wire type 0 for its field traceId"],
  ])("are refused with their cause (%#)", (bytes, cause) => {
    expect(() => decodeProtobuf(bytes)).toThrow(cause);
  });

  it("either are malformed or give spans that can be read back", () => {
    const damage = fc.array(fc.tuple(fc.nat(body.length - 1), fc.nat(255)), { maxLength: 4 });
    const property = fc.property(damage, (changes) => {
      const damaged = Buffer.from(body);
      for (const [at, byte] of changes) damaged[at] = byte;
      let spans;
      try {
        ({ spans } = decodeProtobuf(damaged));
      } catch (error) {
        return error instanceof MalformedError;
      }
      const facts = viewSpans(encodeRequest(spans)).map((view) => view.fact);
      expect(facts).toEqual(spans.map(({ fact }) => fact));
      return true;
    });
    fc.assert(property, { seed: 4318, numRuns: 5000 });
  });
});

it("leaves out fields that it does not know, which could hold a secret", () => {
  const [plain] = decodeProtobuf(asProtobuf(request([rich]))).spans;
  const unknown = wrap(Buffer.from("hunter2"), 99);
  const attribute = wrap(Buffer.from("k"), 1, 9);
  const withUnknown = wrap(Buffer.concat([wrap(Buffer.from("k"), 1), unknown]), 9);
  const sent = wrap(Buffer.concat([unknown, plain.bytes, withUnknown, unknown]), 2, 2, 1);

  const [kept] = decodeProtobuf(sent).spans;
  expect(Buffer.from(kept.bytes)).toEqual(Buffer.concat([plain.bytes, attribute]));
});

it("gives the same spans in turns, and lets other work run between them", async () => {
  const spans = Array.from({ length: 120 }, (_, id) => span({}, { spanId: hexId(id) }));
  const body = asProtobuf(request(spans));
  let hasRun = false;
  setImmediate(() => {
    hasRun = true;
  });
  const batch = await decodeProtobufInTurns(body);
  expect(hasRun).toBe(true);
  expect(JSON.stringify(batch)).toBe(JSON.stringify(decodeProtobuf(body)));
});
