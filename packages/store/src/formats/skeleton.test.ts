import fc from "fast-check";
import { expect, test } from "vitest";
import { arbitrarySpans } from "../test-support/arbitrary-spans.ts";
import { spansOf } from "../test-support/spans.ts";
import { choosePreviews } from "../traces/ranking.ts";
import { packSkeleton, unpackSkeleton } from "./skeleton.ts";

test("every fact and preview comes back as it was packed", () => {
  const property = fc.property(arbitrarySpans, (spans) => {
    const skeleton = { facts: spans.map((span) => span.fact), previews: choosePreviews(spans) };
    expect(unpackSkeleton(packSkeleton(skeleton))).toEqual(skeleton);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a name keeps its byte order mark, and a start its microseconds", () => {
  const facts = spansOf({ id: 1, name: "\uFEFFa name of some length" }, { id: 2, at: -4e11 }).map(
    ({ fact }) => ({ ...fact, startUs: fact.startUs + 1 }),
  );
  expect(unpackSkeleton(packSkeleton({ facts, previews: [] })).facts).toEqual(facts);
});
