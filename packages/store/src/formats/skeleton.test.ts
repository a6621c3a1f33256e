import fc from "fast-check";
import { expect, test } from "vitest";
import { arbitrarySpans } from "../test-support/arbitrary-spans.ts";
import { choosePreviews } from "../traces/ranking.ts";
import { packSkeleton, unpackSkeleton } from "./skeleton.ts";

test("every fact and preview comes back as it was packed", () => {
  const property = fc.property(arbitrarySpans, (spans) => {
    const skeleton = { facts: spans.map((span) => span.fact), previews: choosePreviews(spans) };
    expect(unpackSkeleton(packSkeleton(skeleton))).toEqual(skeleton);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
