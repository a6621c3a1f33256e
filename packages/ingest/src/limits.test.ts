import { expect, it } from "vitest";
import { decodeProtobuf, encodeRequest, INPUT_LIMITS, TooLargeError, viewSpans } from "./index.ts";
import { exceedsValues } from "./json/count-values.ts";
import { asProtobuf, hexId, request, span } from "./test-support/otlp.ts";

const decode = (...given: Parameters<typeof request>) =>
  decodeProtobuf(asProtobuf(request(...given)));

it("cuts a long value once, marks it, and leaves no half of a secret", () => {
  const text = `password=first ${"é ".repeat((INPUT_LIMITS.valueBytes - 32) / 3)} ghp_${"A".repeat(36)}`;
  const stored = encodeRequest(decode([span({ text })]).spans);
  const cut = String(viewSpans(stored)[0].attributes.text);
  expect(cut.slice(-50)).toMatch(/ \[cut by Belay from 8,388,6\d\d bytes]$/);
  expect(/first|ghp_/.test(cut)).toBe(false);
  expect(Buffer.compare(encodeRequest(decodeProtobuf(stored).spans), stored)).toBe(0);
});

it("refuses only the span whose key is too long", () => {
  const { spans, refusals } = decode([1024, 1025].map((size) => span({ ["k".repeat(size)]: 1 })));
  expect(spans).toHaveLength(1);
  expect(refusals).toEqual([{ reason: expect.stringContaining("1,024 bytes"), spans: 1 }]);
});

it("refuses a large resource that thousands of traces would each store", () => {
  const spans = Array.from({ length: 3000 }, (_, at) => span({}, { traceId: hexId(at + 1, 32) }));
  const resource = { arguments: "x".repeat(100_000) };
  expect(decode(spans.slice(0, 2000), resource).spans).toHaveLength(2000);
  expect(() => decode(spans, resource)).toThrow(TooLargeError);
});

it("counts no value inside a string", () => {
  expect(exceedsValues(JSON.stringify(['\\",[{,,,,', 1]), 2)).toBe(false);
  expect(exceedsValues(JSON.stringify(["\\", 1, 2]), 2)).toBe(true);
});
