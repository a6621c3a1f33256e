import fc from "fast-check";
import { expect, it } from "vitest";
import { ENTRY_STATES, RESOLUTIONS } from "./entry.ts";
import { entryOf } from "./test-support/entry-of.ts";
import { isNews, merge } from "./transitions.ts";

const versions = (resolution) =>
  fc
    .record({
      state: fc.constantFrom(...ENTRY_STATES),
      round: fc.nat(2),
      handedOff: fc.boolean(),
      isResolved: fc.boolean(),
    })
    // What is still running or queued is not with a person.
    .filter(({ state, handedOff }) => !handedOff || !["in_flight", "queued"].includes(state))
    .map(({ isResolved, ...rest }) =>
      entryOf({
        id: "e",
        ...rest,
        resolution: rest.handedOff && isResolved ? resolution : undefined,
      }),
    );
const pairs = fc
  .constantFrom(...RESOLUTIONS)
  .chain((resolution) => fc.tuple(versions(resolution), versions(resolution)));
const check = (predicate) => fc.assert(fc.property(pairs, predicate), { seed: 4, numRuns: 2000 });
const standing = ({ state, round, handedOff, resolution }) => ({
  state,
  round,
  handedOff,
  resolution,
});

it("merges two versions to the same entry in either order", () => {
  check(([a, b]) => {
    expect(standing(merge(a, b))).toEqual(standing(merge(b, a)));
  });
});

it("learns nothing from a version that it has merged, so resending changes nothing", () => {
  check(([a, b]) => !isNews(a, merge(a, b)) && !isNews(b, merge(a, b)));
});

it("never loses proof that a write happened, or a person's resolution", () => {
  check(([a, b]) => {
    const merged = merge(a, b);
    return (
      (merged.state === "done") === [a, b].some(({ state }) => state === "done") &&
      merged.resolution === (a.resolution ?? b.resolution)
    );
  });
});

it("never leaves in the queue what a person has", () => {
  check(([a, b]) => !(merge(a, b).handedOff && merge(a, b).state === "queued"));
});
