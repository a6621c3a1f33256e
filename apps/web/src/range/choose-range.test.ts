import { expect, test } from "vitest";
import { DAY_MS } from "../format/times.ts";
import { chooseRange, closeRange, defaultPreset } from "./choose-range.ts";

const now = Date.parse("2027-01-15T12:00:00Z");
const days = (count) => now + count * DAY_MS;

test("the default is 14 days unless the project has nothing in them", () => {
  expect(defaultPreset({ first: days(-400), last: days(-13) }, now)).toBe("14d");
  expect(defaultPreset({ first: days(-400), last: days(-15) }, now)).toBe("all");
  expect(defaultPreset({ first: days(1), last: days(2) }, now)).toBe("all");
});

test("given ends win over a preset", () => {
  expect(chooseRange({ range: "7d", from: "2026-01-01" }, "14d", now)).toEqual({
    from: new Date("2026-01-01"),
  });
});

test("a bad range is refused with its cause", () => {
  expect(() => chooseRange({ range: "week" }, "14d", now)).toThrow("range: use one of 1h, 24h");
  expect(() => chooseRange({ to: "yesterday" }, "14d", now)).toThrow(/^to: .*ISO 8601/);
});

test("open ends take in all the data, and stop at the present", () => {
  expect(closeRange({}, { first: days(-30), last: days(-20) }, now)).toEqual({
    from: new Date(days(-31)),
    to: new Date(days(-19)),
  });
  expect(closeRange({}, { first: days(-30), last: now - 1000 }, now).to).toEqual(new Date(now));
});

test("one given end beyond the data still makes a range that runs forwards", () => {
  const extent = { first: days(-30), last: days(-20) };
  for (const range of [{ from: new Date(days(5)) }, { to: new Date(days(-90)) }]) {
    const { from, to } = closeRange(range, extent, now);
    expect(from.getTime()).toBeLessThan(to.getTime());
  }
});
