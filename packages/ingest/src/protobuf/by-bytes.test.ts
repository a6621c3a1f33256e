import { expect, it } from "vitest";
import { ByBytes } from "./by-bytes.ts";
import { WireReader } from "./wire-reader.ts";

it("never takes a field for another that differs in one byte or in length", () => {
  const remembered = new ByBytes((reader) => reader.hex());
  const fields = Array.from({ length: 140 }, (_, length) =>
    Array.from({ length: length + 1 }, (_, at) => Buffer.alloc(length).map((_, i) => +(i === at))),
  ).flat();
  const sent = fields.flatMap((field) => [field, field]);
  const read = sent.map((field) => remembered.read(new WireReader(field)));
  expect(read).toEqual(sent.map((field) => field.toString("hex")));
});

it("reads a short field only once", () => {
  const remembered = new ByBytes((reader) => ({ text: reader.text() }));
  const read = () => remembered.read(new WireReader(Buffer.from("gen_ai.tool.name")));
  expect(read()).toBe(read());
});
