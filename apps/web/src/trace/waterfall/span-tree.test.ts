import fc from "fast-check";
import { expect, test } from "vitest";
import { placeSpans } from "./span-tree.ts";

const outline = (links) =>
  placeSpans(links.map(([spanId, parentSpanId = null]) => ({ spanId, parentSpanId }))).map(
    ({ span, depth, detached }) => [depth, span.spanId, detached].join(" ").trim(),
  );

test("children follow their parent, even where they started before it", () => {
  expect(outline([["b", "a"], ["a"], ["c", "a"], ["d", "b"]])).toEqual([
    "0 a",
    "1 b",
    "2 d",
    "1 c",
  ]);
});

test("a span whose parent is missing heads its own tree", () => {
  expect(
    outline([
      ["a", "gone"],
      ["b", "a"],
    ]),
  ).toEqual(["0 a missing", "1 b"]);
});

test("a cycle is opened at one of its members, not at a span that hangs from it", () => {
  expect(
    outline([
      ["leaf", "b"],
      ["a", "b"],
      ["b", "a"],
      ["self", "self"],
    ]),
  ).toEqual(["0 b cycle", "1 leaf", "1 a", "0 self cycle"]);
});

test("a chain deeper than the call stack is placed", () => {
  const chain = Array.from({ length: 50_000 }, (_, index) => [`${index + 1}`, `${index}`]);
  expect(outline(chain).at(-1)).toBe("49999 50000");
});

test("any parent links place every span exactly once", () => {
  const property = fc.property(fc.array(fc.option(fc.nat(12)), { maxLength: 10 }), (parents) => {
    const spans = parents.map((parent, id) => ({
      spanId: `${id}`,
      parentSpanId: parent === null ? null : `${parent}`,
    }));
    const placed = placeSpans(spans).map(({ span }) => span.spanId);
    expect(placed.sort()).toEqual(spans.map(({ spanId }) => spanId));
  });
  fc.assert(property, { seed: 1 });
});
