import fc from "fast-check";
import { expect, it } from "vitest";
import { fromSnapshot, NotPlainDataError, toSnapshot } from "./snapshot.ts";

const roundTrip = (data) => fromSnapshot(toSnapshot(data));

it("gives back plain data as it went in", () => {
  const data = fc.anything({
    key: fc.constantFrom("a", "b", "", "$belay", "toJSON"),
    values: [fc.string(), fc.integer(), fc.constantFrom(null, undefined, true, Infinity, NaN, 0.1)],
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withNullPrototype: true,
  });
  fc.assert(
    fc.property(data, (value) => {
      expect(roundTrip(value)).toEqual(value);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it("takes neither its own tag nor __proto__ in the data for anything but data", () => {
  const text = '{"a":{"$belay":["date",0]},"__proto__":{"admin":true}}';

  expect(JSON.stringify(roundTrip(JSON.parse(text)))).toBe(text);
});

it("refuses a cycle", () => {
  const order = { lines: [] };
  order.lines.push({ order });

  expect(() => toSnapshot(order)).toThrow(NotPlainDataError);
});
