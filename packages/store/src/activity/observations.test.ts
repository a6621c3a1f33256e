import { Attr } from "@belay/sdk/conventions";
import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt, call, foreignCall, spansOf } from "../test-support/spans.ts";
import { SpanTree } from "../traces/span-tree.ts";
import { packParcel } from "../write/parcel.ts";
import { changeTrace } from "../write/trace-change.ts";
import { observationsOf } from "./observations.ts";

/** What a series of writes to one trace observes, as sorted lines. */
function observe(...batches) {
  const trace = { projectId: 1, traceId: "t", incarnation: 1, tree: new SpanTree() };
  return batches
    .flatMap((specs) =>
      observationsOf(changeTrace(trace, [packParcel(trace, spansOf(...specs))], 100)),
    )
    .map(({ kind, strategy, outcome, served, reason }) =>
      [kind, strategy, outcome ?? served ?? reason].filter((part) => part !== undefined).join(":"),
    )
    .sort();
}

const tried = (id, strategy, tier, failure, more = {}) => ({
  id,
  parent: 1,
  attributes: { ...attempt("price", strategy, failure), [Attr.tier]: tier, ...more },
});

const rescued = [
  {
    id: 1,
    attributes: call("price", "ok", {
      [Attr.fallbackActivated]: true,
      [Attr.fallbackServed]: true,
      [Attr.servedBy]: "cache",
    }),
  },
  tried(2, "api", 0, "timeout"),
  tried(3, "mirror", 1, "timeout", { [Attr.hedge]: true }),
  tried(4, "backup", 2, "transient"),
  tried(5, "backup", 2, "permanent"),
  tried(6, "cache", 3),
];

test("a call is observed once, for every order, batching and resending of its spans", () => {
  const someBatches = fc.array(fc.shuffledSubarray(rescued, { minLength: 1, maxLength: 3 }));
  const property = fc.property(someBatches, (batches) => {
    expect(observe(...batches, rescued)).toEqual([
      "activation:backup:false",
      "activation:cache:true",
      "attempt:api:timeout",
      "attempt:backup:permanent",
      "attempt:backup:transient",
      "attempt:cache:ok",
      "attempt:mirror:timeout",
      "call:ok",
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("nested tool spans of another instrumentation are one call, whichever comes first", () => {
  const outer = { id: 1, attributes: foreignCall("search") };
  const inner = { id: 2, parent: 1, attributes: foreignCall("search") };
  const once = ["attempt::ok", "call:ok"];
  expect(observe([outer, inner])).toEqual(once);
  expect(observe([outer], [inner])).toEqual(once);
  expect(observe([inner], [outer])).toEqual(once);
});

test("a framework's span and Belay's are one call, and the first to be stored gives its outcome", () => {
  const framework = { id: 9, attributes: foreignCall("price") };
  const own = [{ id: 1, parent: 9, attributes: call("price", "partial") }, tried(2, "api", 0)];
  expect(observe([framework, ...own])).toEqual(["attempt:api:ok", "call:partial"]);
  expect(observe(own, [framework])).toEqual(["attempt:api:ok", "call:partial"]);
  expect(observe([framework], own)).toEqual(["attempt::ok", "attempt:api:ok", "call:ok"]);
});

test("a model's attempts are not a tool's", () => {
  expect(observe([{ id: 1, attributes: attempt(undefined, "backup") }])).toEqual([]);
});
