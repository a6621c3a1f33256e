import { expect, test } from "vitest";
import { Totals } from "../rollups/totals.ts";
import { commonestOf } from "./commonest.ts";

test("the groups with most calls come first, and of equals the lowest id", () => {
  const totals = new Totals([1, 2, 3, 4, 5, 6], [1, 5, 2, 9, 5, 5]);
  const ids = (...rest) => commonestOf(totals, ...rest).map(({ id }) => id);
  expect(ids(3)).toEqual([4, 2, 5]);
  expect(ids(9, (id) => id !== 4)).toEqual([2, 5, 6, 3, 1]);
});
