import { expect, it } from "vitest";
import { reasonForSilence, silenceSlices } from "./silence.ts";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
/** Oslo's clocks went forward on Sunday 29 March. */
const SUMMER = Date.parse("2026-03-29T01:00Z");
const MONDAY = Date.parse("2026-03-30T00:00+02:00");

/** A run a minute, from 9 to 17 on Oslo's weekdays. */
function office(ms) {
  const local = new Date(ms + (ms < SUMMER ? 1 : 2) * HOUR);
  return Number(
    local.getUTCDay() % 6 !== 0 && local.getUTCHours() >= 9 && local.getUTCHours() < 17,
  );
}

function judge(runsAt, nowMs, listeningSinceMs = 0) {
  const watch = { nowMs, timeZone: "Europe/Oslo", listeningSinceMs };
  const counted = ({ from, to }) => {
    let count = 0;
    // The slice of weeks long ago only tells whether the agent is new.
    for (let ms = from; ms < to; ms += to - from > DAY ? HOUR : MINUTE) count += runsAt(ms);
    return { from, to, count };
  };
  const { recent, usual } = silenceSlices(watch);
  return reasonForSilence(watch, recent.map(counted), usual.map(counted));
}

const stoppingAt =
  (stopMs, runsAt = office) =>
  (ms) =>
    ms < stopMs ? runsAt(ms) : 0;

it("is quiet through nights, a weekend and a change to summer time", () => {
  for (let ms = MONDAY - 3 * DAY; ms < MONDAY + DAY; ms += 25 * MINUTE) {
    expect(judge(stoppingAt(ms), ms), new Date(ms).toISOString()).toBeUndefined();
  }
});

it("fires after half an hour of silence in working hours", () => {
  const stopped = stoppingAt(MONDAY + 11 * HOUR);
  expect(judge(stopped, MONDAY + 11 * HOUR + 29 * MINUTE)).toBeUndefined();
  expect(judge(stopped, MONDAY + 11.5 * HOUR)).toMatch(/30 minutes.*about 30 runs/);
});

it("waits longer for an agent with little traffic", () => {
  const stopped = stoppingAt(MONDAY + DAY, (ms) => Number(ms % (10 * MINUTE) === 0));
  expect(judge(stopped, MONDAY + DAY + HOUR)).toBeUndefined();
  expect(judge(stopped, MONDAY + DAY + 2 * HOUR)).toMatch(/2 hours/);
});

it("does not expect one busy night to come again", () => {
  const night = MONDAY + DAY + 2 * HOUR;
  const once = (ms) => office(ms) + Number(Math.abs(ms - (night - 7 * DAY)) < 3 * HOUR);
  expect(judge(once, night)).toBeUndefined();
});

it("does not blame an agent for the time that the server was down", () => {
  const noon = MONDAY + 12 * HOUR;
  expect(judge(stoppingAt(noon - HOUR), noon, noon - MINUTE)).toBeUndefined();
});
