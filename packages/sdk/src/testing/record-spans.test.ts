import { expect, it } from "vitest";
import { step, traceAgent } from "../index.ts";
import { chainOf, tracedSpans } from "../test-support/harness.ts";

it("nests spans in a process that has no context manager", async () => {
  const spans = tracedSpans();
  await traceAgent({ name: "shop" }, async () => {
    await Promise.resolve();
    await step(() => chainOf([() => 1]).call({}));
  });

  expect(spans.length).toBeGreaterThan(2);
  expect(spans.filter(({ parentSpanId }) => parentSpanId === undefined)).toHaveLength(1);
});
