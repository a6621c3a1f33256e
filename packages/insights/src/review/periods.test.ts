import { expect, test } from "vitest";
import { HOUR_MS, isoRange, periodsOf, weekNamed } from "./periods.ts";

const LATER = Date.parse("2030-01-01");
const hoursOf = ({ from, to }) => (to - from) / HOUR_MS;

test.each([
  ["Europe/Oslo", "2026-W13", "2026-03-22T23:00:00.000Z", 167],
  ["America/New_York", "2026-W44", "2026-10-26T04:00:00.000Z", 169],
  ["Australia/Lord_Howe", "2026-W40", "2026-09-27T13:30:00.000Z", 167.5],
  ["Asia/Kolkata", "2026-W53", "2026-12-27T18:30:00.000Z", 168],
])("in %s, %s starts at %s and has %d hours", (zone, week, from, hours) => {
  const { before, after, weeks } = periodsOf({ week }, zone, LATER);
  expect([isoRange(after).from, hoursOf(after), hoursOf(before)]).toEqual([from, hours, 168]);
  expect(weeks.slice(-2)).toMatchObject([before, { ...after, week }]);
  expect(weeks.slice(1).map((one) => one.from)).toEqual(weeks.slice(0, -1).map((one) => one.to));
});

test("a week in progress stops at the same time on the clock as the last", () => {
  const periods = periodsOf({}, "Europe/Oslo", Date.parse("2026-04-01T10:00+02:00"));
  expect(periods).toMatchObject({
    week: "2026-W14",
    inProgress: true,
    before: {
      from: Date.parse("2026-03-23T00:00+01:00"),
      to: Date.parse("2026-03-25T10:00+01:00"),
    },
  });
});

test("on a Monday the default is the week that has just ended", () => {
  const weekOn = (time) => periodsOf({}, "Asia/Kolkata", Date.parse(time)).week;
  expect(weekOn("2026-03-09T23:59+05:30")).toBe("2026-W10");
  expect(weekOn("2026-03-10T00:01+05:30")).toBe("2026-W11");
});

test("another period is compared with as long a one before it", () => {
  const query = { from: new Date("2026-03-04T10:00:30Z"), to: new Date("2026-03-04T15:59:30Z") };
  const { before, week } = periodsOf(query, "UTC", LATER);
  expect([isoRange(before), week]).toEqual([
    { from: "2026-03-04T04:00:00.000Z", to: "2026-03-04T10:00:00.000Z" },
    null,
  ]);
});

test("a date names its week, and what does not exist names none", () => {
  expect(weekNamed("2027-01-03", "Pacific/Kiritimati")?.week).toBe("2026-W53");
  for (const name of ["2027-W53", "2027-W00", "2027-02-30"]) {
    expect(weekNamed(name, "UTC")).toBeUndefined();
  }
});
