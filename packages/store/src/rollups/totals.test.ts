import fc from "fast-check";
import { PbfReader } from "pbf";
import { expect, test } from "vitest";
import { Tally } from "./tally.ts";
import { Adder, Totals } from "./totals.ts";

function read(bytes: Uint8Array, sign = 1) {
  const adder = new Adder();
  adder.addStored(new PbfReader(bytes), bytes.length, sign);
  return adder.finish();
}

const slot = fc.oneof(
  fc.integer({ min: 1, max: 70 }),
  fc.integer({ min: 1815, max: 1830 }),
  fc.constant(2 ** 31 - 1),
);
const tally = fc.array(fc.tuple(slot, fc.constantFrom(1, -1, 2 ** 40))).map((pairs) => {
  const made = new Tally();
  for (const [slot, amount] of pairs) made.add(slot, amount);
  return made;
});

test("stored tallies add up to their sum, in order and without zeros", () => {
  fc.assert(
    fc.property(fc.array(tally), tally, (tallies, taken) => {
      const parts = [...tallies, taken].map((one) => read(one.toBytes()));
      const totals = Totals.sum([...parts, read(taken.toBytes(), -1)]);
      const sum = Tally.sum(tallies);
      const slots = [...sum.slots()].sort((a, b) => a - b);
      expect(totals).toEqual({ slots, sums: slots.map((slot) => sum.get(slot)) });
      expect(totals.get(35)).toBe(sum.get(35));
    }),
    { seed: 1 },
  );
});

test("a tally of a newer format is refused, and leaves nothing behind", () => {
  expect(() => read(Uint8Array.of(5, 2, 0, 99))).toThrow("format 99");
  expect(read(Uint8Array.of(6, 2))).toEqual({ slots: [6], sums: [1] });
});
