import { expect, it } from "vitest";
import { decodeJson, encodeRequest, MalformedError, viewSpans } from "./index.ts";
import { asJson, request, span, stored, TRACE_ID } from "./test-support/otlp.ts";

it("keeps every digit of 64-bit integers that are written as numbers", () => {
  const lookalike = '{"intValue": 9007199254740993}';
  const text = JSON.stringify(request([span({ id: 1, lookalike })]))
    .replace(/"startTimeUnixNano":"\d+"/, '"startTimeUnixNano" : 1772600767123456789')
    .replace('"intValue":"1"', '"intValue":-9007199254740993');
  const [view] = viewSpans(encodeRequest(decodeJson(Buffer.from(text)).spans));
  expect(view.startTimeUnixNano).toBe("1772600767123456789");
  expect(view.attributes).toEqual({ id: "-9007199254740993", lookalike });
});

it("keeps an integer that is too large for 64 bits as a double", () => {
  const attributes = [{ key: "wei", value: { intValue: 1e21 } }];
  expect(stored(request([span({}, { attributes })]))[0].attributes).toEqual({ wei: 1e21 });
});

it("reads the bare NaN and Infinity that Python writes", () => {
  const text = JSON.stringify(request([span({ a: NaN, b: -Infinity })]));
  const { spans } = decodeJson(Buffer.from(text.replace(/"(NaN|-Infinity)"/g, "$1")));
  expect(viewSpans(encodeRequest(spans))[0].attributes).toEqual({ a: "NaN", b: "-Infinity" });
});

it("reads ids in either case, and ignores unknown fields and nulls", () => {
  const fields = { traceId: TRACE_ID.toUpperCase(), status: null, future: { a: [1] } };
  expect(decodeJson(asJson({ ...request([span({}, fields)]), extra: 1 }))).toEqual({
    spans: [expect.objectContaining({ traceId: TRACE_ID })],
    refusals: [],
  });
});

it("reads the names of enums", () => {
  const fields = { kind: "SPAN_KIND_SERVER", status: { code: "STATUS_CODE_ERROR" } };
  expect(stored(request([span({}, fields)]))).toMatchObject([
    { kind: "server", status: { code: "error" } },
  ]);
});

it("ignores keys in snake case, but warns of them", () => {
  const batch = decodeJson(asJson({ resource_spans: request([span()]).resourceSpans }));
  expect(batch.spans).toEqual([]);
  expect(batch.warning).toContain('"resource_spans" was ignored');
});

it.each([
  [span({}, { spanId: "AAAAAAAAAAE=" }), '"spanId" is not an id in hex'],
  [span({}, { startTimeUnixNano: "2026-03-04" }), '"startTimeUnixNano" is not an unsigned'],
  [span({}, { endTimeUnixNano: -1 }), '"endTimeUnixNano" is not an unsigned'],
  [span({}, { attributes: { a: 1 } }), '"attributes" is not a list'],
  [span({}, { attributes: [{ value: { intValue: "ten" } }] }), '"intValue" is not an integer'],
  [span({}, { status: { code: "BROKEN" } }), '"code" is not a number from 0 to 2'],
  ["span", '"spans" is not a list of objects'],
])("refuses only the span that has a bad value (%#)", (bad, reason) => {
  const batch = decodeJson(asJson(request([bad, span(), bad])));
  expect(batch.spans).toHaveLength(1);
  expect(batch.refusals).toEqual([{ reason: expect.stringContaining(reason), spans: 2 }]);
});

it("refuses only the span that nests deeply enough to overflow the stack", () => {
  const deep = `${'{"arrayValue":{"values":['.repeat(50_000)}${"]}}".repeat(50_000)}`;
  const text = JSON.stringify(request([span({ deep: "here" }), span()]));
  const batch = decodeJson(Buffer.from(text.replace('{"stringValue":"here"}', deep)));
  expect(batch.spans).toHaveLength(1);
  expect(batch.refusals[0].reason).toContain("nested");
});

it.each([
  ['{"resourceSpans":[{"a":"b', "cut short"],
  ['{\n"resourceSpans" []}', "at line 2, column 17"],
  ["[]", "must be a JSON object"],
  ['{"resourceSpans":{}}', '"resourceSpans" is not a list'],
])("names the cause when the request is %j", (text, cause) => {
  expect(() => decodeJson(Buffer.from(text))).toThrow(MalformedError);
  expect(() => decodeJson(Buffer.from(text))).toThrow(cause);
});

it("quotes none of the request in its errors", () => {
  expect(() =>
    decodeJson(Buffer.from('{"user": "someone", "password": hunter2, "port": 5432}')),
  ).toThrow(/^invalid JSON: Unexpected token 'h' at column 33$/);
});

it("gives up on a request after 100,000 spans with one fault", () => {
  const body = asJson(request(new Array(100_001).fill(1)));
  expect(() => decodeJson(body)).toThrow('more than 100,000 spans have the same fault: "spans"');
});
