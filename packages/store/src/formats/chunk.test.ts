import { hash } from "node:crypto";
import { encodeRequest } from "@belay/ingest";
import { expect, test } from "vitest";
import { spansOf } from "../test-support/spans.ts";
import { chunkRequest, packChunk } from "./chunk.ts";
import { DICTIONARY } from "./dictionary.ts";

const noise = (length) => Array.from({ length }, (_, at) => hash("md5", String(at))).join("");

test.each([
  { pieces: 1, codec: 1, slices: 0 },
  { pieces: 120, codec: 1, slices: 1 },
  { pieces: 1000, codec: 2, slices: 8 },
])("a chunk of codec $codec and $slices whole slices comes back", ({ pieces, codec, slices }) => {
  const spans = spansOf({ id: 1, attributes: { note: noise(pieces) } });
  const chunk = packChunk(spans);

  expect(chunk.spans[0] ?? chunk.tail[0]).toBe(codec);
  expect(chunk.spans.length).toBe(1996 * slices);
  expect(Buffer.compare(chunkRequest(chunk), encodeRequest(spans))).toBe(0);
});

test("the dictionary is the one that stored chunks point into", () => {
  expect(hash("sha256", DICTIONARY)).toBe(
    "2c30a68f6d9f9d7611f46796fe7935cac8935b2ef2c3afe6c8cc7c6af5d665aa",
  );
});
