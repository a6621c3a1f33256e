import { expect, test } from "vitest";
import { Tally } from "./tally.ts";

test("many tallies end to end are their sum, also after a damaged run of them", () => {
  const parts = Array.from({ length: 200 }, (_, index) => {
    const tally = new Tally();
    tally.add(1, 2 ** 33);
    tally.add(2, index % 2 === 0 ? 5 : -5);
    tally.add(1700 + index, 1);
    tally.add(2 ** 31 - 1, 3);
    return tally;
  });
  const bytes = Buffer.concat(parts.map((part) => part.toBytes()));

  expect(Tally.tryRead(Buffer.concat([bytes, Uint8Array.of(0, 99)]))).toBeUndefined();
  expect(Tally.read(bytes).equals(Tally.sum(parts))).toBe(true);
});
