import { expect, test } from "vitest";
import { createTimeFormat, DAY_MS, formatAge, HOUR_MS } from "./times.ts";

const time = createTimeFormat("Asia/Kolkata");

test("a moment is written in the given zone, with its year unless that is this one", () => {
  expect(time.moment("2021-03-04T20:00:05Z")).toBe("Mar 5, 2021, 01:30:05");
  expect(time.moment(Date.now())).not.toMatch(/\d{4}/);
});

test("whole days are named without the midnight that ends them", () => {
  expect(time.period("2021-03-04T18:30Z", "2021-03-05T18:30Z")).toBe("Mar 5, 2021");
  expect(time.period("2021-03-04T18:30Z", "2021-03-06T18:30Z")).toBe("Mar 5, 2021 – Mar 6, 2021");
});

test("a period within a day names the day once", () => {
  expect(time.period("2021-03-05T04:30Z", "2021-03-05T05:30Z")).toBe("Mar 5, 2021, 10:00 – 11:00");
});

test("a tick says less as the axis grows", () => {
  const ticks = [0.1, 1, 14, 800].map((days) => time.tick("2021-03-05T04:45Z", days * DAY_MS));
  expect(ticks).toEqual(["10:15", "10:00", "Mar 5", "Mar 2021"]);
});

test("an age is never rounded up, and a clock that is ahead does not make it negative", () => {
  const ages = [-5000, 59_999, 60_000, HOUR_MS - 1, 2 * DAY_MS - 1, 2 * DAY_MS].map(formatAge);
  expect(ages).toEqual(["<1 min", "<1 min", "1 min", "59 min", "47 h", "2 d"]);
});
