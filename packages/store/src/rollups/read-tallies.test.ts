import fc from "fast-check";
import { expect, test } from "vitest";
import { call, MINUTE, T0 } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { readTallies } from "./read-tallies.ts";
import { Slot } from "./slots.ts";
import { MINUTES_PER_DAY, minuteOf } from "./tiers.ts";

const t = useTestStore();

const START = minuteOf(T0);
const MINUTES = 4 * MINUTES_PER_DAY;
const CALLS = Array.from({ length: 400 }, (_, index) => ({
  minute: Math.floor((index * MINUTES) / 400),
  name: index % 3 === 0 ? "pay" : "search",
  release: index < 150 ? "1.0" : "2.0",
  ms: index + 1,
}));

const write = (calls) =>
  t.write(
    ...calls.map(({ minute, name, release, ms }) => {
      return { trace: ms, id: 1, at: minute * MINUTE, ms, release, attributes: call(name) };
    }),
  );

const edge = fc
  .tuple(fc.integer({ min: -100, max: MINUTES + 100 }), fc.constantFrom(1, 15, 60, 720))
  .map(([minute, step]) => START + Math.round(minute / step) * step);

/** Ranges that touch, ranges with gaps between them, and empty ones. */
const ask = fc.record({
  by: fc.constantFrom("name", "release"),
  ranges: fc.array(fc.tuple(edge, fc.nat(3)), { maxLength: 10 }).map((edges) =>
    edges
      .sort(([a], [b]) => a - b)
      .flatMap(([from, gap], index) => {
        const to = edges[index + 1]?.[0];
        return to === undefined || gap === 0 ? [] : { from, to };
      }),
  ),
});

function recount({ by, ranges }) {
  return ranges.flatMap(({ from, to }, range) => {
    const calls = CALLS.filter(({ minute }) => from <= START + minute && START + minute < to);
    return [...new Set(calls.map((one) => one[by]))].sort().map((name) => {
      const own = calls.filter((one) => one[by] === name);
      return [range, name, own.length, own.reduce((sum, { ms }) => sum + ms * 1000, 0)];
    });
  });
}

test("any ranges, also when they are read at once, hold their own calls and no others", async () => {
  await write(CALLS.filter(({ ms }) => ms % 5 > 0));
  await t.compact();
  await write(CALLS.filter(({ ms }) => ms % 5 === 0));
  const where = await t.where();
  const read = async (one) =>
    (await readTallies(t.database.prisma, { ...where, kind: "call", ...one })).map(
      ({ range, name, tally }) => [range, name, tally.get(Slot.count), tally.get(Slot.durationUs)],
    );
  await fc.assert(
    fc.asyncProperty(fc.array(ask, { minLength: 1, maxLength: 3 }), async (asks) => {
      expect(await Promise.all(asks.map(read))).toEqual(asks.map(recount));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("reads with other filters are not mixed up, and a later one sees a later write", async () => {
  const query = { kind: "call", ranges: [{ from: START, to: START + MINUTES }] };
  await write(CALLS.slice(0, 3));
  const where = await t.where();
  const count = async (name) =>
    (await readTallies(t.database.prisma, { ...where, ...query, name }))[0]?.tally.get(Slot.count);

  expect(await Promise.all(["pay", "search", "", undefined].map(count))).toEqual([
    1,
    2,
    undefined,
    3,
  ]);
  await write(CALLS.slice(3, 4));
  expect(await count("pay")).toBe(2);
});
