import { expect, test } from "vitest";
import { createTimeFormat } from "../format/times.ts";
import { timeAxis } from "./time-axis.ts";

function labelsOf(start: string, minutes: number, count: number) {
  const edge = (index) => new Date(Date.parse(start) + index * minutes * 60_000).toISOString();
  const periods = Array.from({ length: count }, (_, at) => ({ from: edge(at), to: edge(at + 1) }));
  return timeAxis(periods, createTimeFormat("UTC")).ticks.map(({ label }) => label);
}

test.each([
  ["an hour", 1, 60, ["21:00", "21:10", "21:20", "21:30", "21:40", "21:50"]],
  ["a day", 15, 96, ["Mar 5", "04:00", "08:00", "12:00", "16:00", "20:00"]],
  ["two weeks", 180, 112, ["Mar 6", "Mar 8", "Mar 10", "Mar 12", "Mar 14", "Mar 16", "Mar 18"]],
])("the ticks of %s stand at round times", (_, minutes, count, labels) => {
  const start = minutes === 1 ? "2021-03-04T20:56Z" : "2021-03-04T21:00Z";
  expect(labelsOf(start, minutes, count)).toEqual(labels);
});
