import { expect, test } from "vitest";
import { call, DAY, HOUR, T0 } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();
const timeline = (from: number, to: number, more = {}) =>
  t.store.getTimeline({ project: t.project, from: new Date(from), to: new Date(to), ...more });
const hoursOf = ({ from, to }) => (Date.parse(to) - Date.parse(from)) / HOUR;

test("days end at the zone's midnight, and an empty one is a gap", async () => {
  const midnight = 18.5 * HOUR;
  await t.write(
    { id: 1, at: midnight - 1, attributes: call("search", "failed") },
    { id: 2, at: midnight, attributes: call("search", "invalid") },
    { id: 3, at: midnight, attributes: call("pay") },
  );
  await t.compact();
  const query = { timeZone: "Asia/Kolkata", tool: "search" };
  const { buckets, bucketMs, total } = await timeline(T0, T0 + 90 * DAY, query);

  expect(bucketMs).toBe(DAY);
  expect(buckets.slice(0, 3)).toMatchObject([
    { to: "2026-03-04T18:30:00.000Z", figures: { calls: 1, failureRate: 1 } },
    { figures: { calls: 1, failureRate: null, meanCompleteness: null } },
    { figures: null },
  ]);
  expect(total).toMatchObject({ calls: 2, failureRate: 1 });
});

test.each(["America/New_York", "America/Santiago", "Africa/Cairo"])(
  "the days on which clocks change in %s have 23 and 25 hours",
  async (timeZone) => {
    const odd = [];
    for (const start of ["2026-02-01", "2026-08-01"].map(Date.parse)) {
      const { buckets } = await timeline(start, start + 115 * DAY, { timeZone });
      odd.push(
        ...buckets
          .slice(1, -1)
          .map(hoursOf)
          .filter((hours) => hours !== 24),
      );
    }
    expect(odd.sort()).toEqual([23, 25]);
  },
);

test("the hour that clocks repeat has a bucket of its own", async () => {
  const start = Date.parse("2026-10-29");
  const { buckets } = await timeline(start, start + 5 * DAY, { timeZone: "America/New_York" });

  expect(buckets.map(hoursOf)).toEqual(Array(120).fill(1));
});

test("a range of thousands of years still has few buckets", async () => {
  await t.write({ id: 1, attributes: call("search") });
  const { buckets, total } = await timeline(Date.parse("0001-01-01"), Date.parse("9999-01-01"));

  expect(buckets.length).toBeLessThanOrEqual(121);
  expect(buckets.filter((bucket) => bucket.figures)).toHaveLength(1);
  expect(total.calls).toBe(1);
});
