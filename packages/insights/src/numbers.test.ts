import { expect, test } from "vitest";
import { formatDuration, formatPercent } from "./numbers.ts";

test.each([
  [null, "–"],
  [0, "0 ms"],
  [0.0421, "42.1 µs"],
  [12.34, "12.3 ms"],
  [999.9, "1 s"],
  [2450, "2.45 s"],
  [90_000, "1.5 min"],
  [5_400_000, "1.5 h"],
])("a duration of %s ms reads %s", (ms, text) => {
  expect(formatDuration(ms)).toBe(text);
});

test.each([
  [null, "–"],
  [0, "0%"],
  [0.0001, "<0.1%"],
  [0.1234, "12.3%"],
  [0.9999, ">99.9%"],
  [1, "100%"],
])("a ratio of %s reads %s", (ratio, text) => {
  expect(formatPercent(ratio)).toBe(text);
});
