import fc from "fast-check";
import { expect, test } from "vitest";
import { arbitrarySpans } from "./test-support/arbitrary-spans.ts";
import { everythingStored, expectRecount } from "./test-support/expect-stored.ts";
import { DAY, MINUTE, T0 } from "./test-support/spans.ts";
import { useTestStore } from "./test-support/test-store.ts";

const t = useTestStore();

const BATCHES = 8;
const minute = fc.nat((3 * DAY) / MINUTE).map((minutes) => T0 + minutes * MINUTE);

const scenario = arbitrarySpans.chain((spans) =>
  fc.record({
    spans: fc.shuffledSubarray(spans, { minLength: spans.length }),
    /** The batches that each span is sent in: more than one is a resend. */
    sentIn: fc.array(fc.array(fc.nat(BATCHES - 1), { minLength: 1, maxLength: 2 }), {
      minLength: spans.length,
      maxLength: spans.length,
    }),
    after: fc.array(fc.constantFrom("go on", "go on", "wait", "compact"), { minLength: BATCHES }),
    edges: fc.tuple(minute, minute),
  }),
);

test("any order, batching and resending gives the figures of a plain calculation", async () => {
  const stores = [t.store, t.anotherStore(), t.store];
  const property = fc.asyncProperty(scenario, async ({ spans, sentIn, after, edges }) => {
    t.nextProject();
    await t.store.writeSpans(t.project, spans.toReversed());
    const inOneGo = await everythingStored(t);

    t.nextProject();
    const writes = [];
    const compactions = [];
    for (let batch = 0; batch < BATCHES; batch++) {
      const sent = spans.flatMap((span, i) => sentIn[i].filter((b) => b === batch).map(() => span));
      writes.push(stores[batch % stores.length].writeSpans(t.project, sent));
      if (after[batch] !== "go on") await Promise.all(writes);
      if (after[batch] === "compact") compactions.push(t.compact());
    }
    const results = await Promise.all(writes);
    expect(results.reduce((sum, result) => sum + result.stored, 0)).toBe(spans.length);

    const part = { fromMs: Math.min(...edges), toMs: Math.max(...edges) };
    const all = { fromMs: T0, toMs: T0 + 4 * DAY };
    for (const slice of [all, part, { ...all, agent: "buyer" }, { ...part, release: "1.1" }]) {
      await expectRecount(t, spans, slice);
    }
    await Promise.all(compactions);
    expect(await everythingStored(t)).toEqual(inOneGo);
    await expectRecount(t, spans, part);
  });
  await fc.assert(property, { seed: 20260304, numRuns: 40, endOnFailure: true });
}, 240_000);
