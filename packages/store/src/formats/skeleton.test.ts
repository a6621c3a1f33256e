import fc from "fast-check";
import { expect, test } from "vitest";
import { arbitrarySpans } from "../test-support/arbitrary-spans.ts";
import { spansOf } from "../test-support/spans.ts";
import { packSkeleton, unpackSkeleton } from "./skeleton.ts";

test("every fact comes back as it was packed, also from two skeletons end to end", () => {
  const property = fc.property(arbitrarySpans, (spans) => {
    const facts = spans.map((span) => span.fact);
    expect(unpackSkeleton(packSkeleton(facts))).toEqual(facts);
    const halves = [facts.slice(0, facts.length / 2), facts.slice(facts.length / 2)];
    expect(unpackSkeleton(Buffer.concat(halves.map(packSkeleton)))).toEqual(facts);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a name keeps its byte order mark, and a start its microseconds", () => {
  const facts = spansOf({ id: 1, name: "\uFEFFa name of some length" }, { id: 2, at: -4e11 }).map(
    ({ fact }) => ({ ...fact, startUs: fact.startUs + 1 }),
  );
  expect(unpackSkeleton(packSkeleton(facts))).toEqual(facts);
});
