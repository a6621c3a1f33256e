import { expect, test } from "vitest";
import { abridge } from "./abridge.ts";

const outline = (length, limit) =>
  abridge([...Array(length).keys()], limit, {
    notable: (item) => item >= 40 && item < 50,
    pinned: (item) => item === 70,
  }).map((entry) => entry.item ?? `+${entry.omitted}`);

test("a list within the limit is whole", () => {
  expect(outline(3, 3)).toEqual([0, 1, 2]);
});

test("a long list keeps its ends, its first notable items and the pinned one", () => {
  expect(outline(100, 6)).toEqual([0, 1, "+38", 40, 41, "+28", 70, "+27", 98, 99]);
});
