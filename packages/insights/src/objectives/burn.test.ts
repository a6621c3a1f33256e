import { expect, it } from "vitest";
import { burnSlices, reasonToFire, reasonToRecover, standingOf } from "./burn.ts";

const MINUTE = 60_000;
const T0 = Date.parse("2026-03-04T00:00:00Z");
const success = (target) => ({
  kind: "tool",
  name: "stock",
  metric: "success",
  target,
  thresholdMs: null,
});

/** Each phase is [minutes, calls a minute, bad calls a minute]. */
const trafficOf = (phases) =>
  phases.flatMap(([minutes, total, bad]) => Array(minutes).fill({ total, bad }));

function read(objective, traffic, minute, changedAtMs) {
  const moment = { nowMs: T0 + minute * MINUTE + 59_000, changedAtMs };
  const slices = burnSlices(moment).map(({ from, to }) => {
    const minutes = traffic.slice(...[from, to].map((ms) => Math.max(0, (ms - T0) / MINUTE)));
    const sum = (key) => minutes.reduce((sum, events) => sum + events[key], 0);
    return { from, to, total: sum("total"), bad: sum("bad") };
  });
  return { objective, ...moment, slices };
}

/** The minutes in which an alert fires, recovers, fires again and so on. */
function changes(objective, ...phases) {
  const traffic = trafficOf(phases);
  const minutes = [];
  let changedAtMs;
  for (const minute of traffic.keys()) {
    const reading = read(objective, traffic, minute, changedAtMs);
    if (!(minutes.length % 2 ? reasonToRecover : reasonToFire)(reading)) continue;
    minutes.push(minute);
    changedAtMs = reading.nowMs;
  }
  return minutes;
}

const CALM = [400, 100, 0];

it("fires once when an hour burns at 14.4, and recovers once though 6 hours still burn", () => {
  // 9 of the window's 61 minutes are 14.75%. After the outage, 31 minutes must hold under 3%.
  expect(changes(success(0.99), CALM, [60, 100, 100], CALM)).toEqual([408, 490]);
});

it("fires on a slow burn that the hour's rule misses, and not on one under 6", () => {
  expect(changes(success(0.99), CALM, [400, 100, 8])).toEqual([670]);
  expect(changes(success(0.99), CALM, [600, 100, 5])).toEqual([]);
});

it("stays one alert while an outage comes and goes", () => {
  const flapping = Array(6)
    .fill([
      [10, 100, 100],
      [15, 100, 0],
    ])
    .flat();
  expect(changes(success(0.99), CALM, ...flapping, CALM)).toHaveLength(2);
});

it.each([0.9, 0.8, 0.5, 0.1])("can fire for a target as loose as %s", (target) => {
  expect(changes(success(target), CALM, [90, 100, 100], CALM)).toHaveLength(2);
});

it("does not fire for one bad call in a quiet hour, even just after an outage", () => {
  expect(changes(success(0.999), [1, 1, 1], [90, 0, 0])).toEqual([]);
  const outage = [
    [30, 100, 100],
    [40, 100, 0],
  ];
  expect(changes(success(0.99), ...outage, [40, 0, 0], [1, 1, 1], [9, 0, 0])).toHaveLength(2);
});

it("does not take no traffic for recovery", () => {
  const outage = [CALM, [10, 100, 100], [1500, 0, 0]];
  expect(changes(success(0.99), ...outage)).toEqual([408]);
  expect(changes(success(0.99), ...outage, [1, 10, 0])).toEqual([408, 1910]);
});

it("keeps the budget of a fallback rate, whose target is a ceiling", () => {
  const objective = { ...success(0.1), metric: "fallback_rate" };
  expect(
    standingOf(
      read(
        objective,
        trafficOf([
          [900, 10, 0],
          [100, 10, 4],
        ]),
        999,
      ),
    ),
  ).toEqual({
    events: 10_000,
    attainment: 0.04,
    budgetLeft: expect.closeTo(0.6),
    burnRate1h: expect.closeTo(4),
    burnRate6h: expect.closeTo(400 / 361),
  });
  expect(standingOf(read(objective, [], 0))).toMatchObject({ attainment: null, budgetLeft: null });
});
