import { PbfWriter } from "pbf";
import { expect, test } from "vitest";
import { ByteWriter } from "./byte-writer.ts";

const out = new ByteWriter();
const hexOf = (bytes) => Buffer.from(bytes).toString("hex");

test("varints and sized texts are protobuf's, however the memory grows", () => {
  const numbers = [0, 127, 128, 2 ** 31, 2 ** 32 + 5, Number.MAX_SAFE_INTEGER];
  const texts = [
    "",
    "plain",
    "Tromsø 😀",
    "\ud800",
    "€".repeat(32),
    "€".repeat(43),
    "x".repeat(7e4),
  ];
  const expected = new PbfWriter();
  out.begin();
  for (const number of numbers) {
    out.varint(number);
    expected.writeVarint(number);
  }
  for (const text of texts) {
    out.sizedText(text);
    expected.writeString(text);
  }
  expect(hexOf(out.finish())).toBe(hexOf(expected.finish()));
});

test("a finished value is untouched by the next, even after a very large one", () => {
  const values = [1, 9e6, 3].map((length, fill) => Buffer.alloc(length, fill + 1));
  const finished = values.map((value) => {
    out.begin();
    out.bytes(value);
    return out.finish();
  });
  expect(finished.map((bytes, index) => values[index].equals(bytes))).toEqual([true, true, true]);
});
