import { expect, test } from "vitest";
import { PERIODS, seeded } from "../test-support/traffic.ts";
import { availabilityOf } from "./availability.ts";

const RUNS = 20_000;

function simulate(chains) {
  const random = seeded(1);
  const tools = chains.map(({ tool }) => ({ tool, settled: 0, failed: 0, primaryFailed: 0 }));
  let [runsWithFailedCall, runsWithFailedPrimary] = [0, 0];
  for (let run = 0; run < RUNS; run++) {
    let [failed, primaryFailed] = [0, 0];
    chains.forEach(({ perRun, primary, fallback }, index) => {
      for (let calls = Math.floor(perRun + random()); calls > 0; calls--) {
        tools[index].settled++;
        if (random() >= primary) continue;
        tools[index].primaryFailed++;
        primaryFailed = 1;
        if (random() >= fallback) continue;
        tools[index].failed++;
        failed = 1;
      }
    });
    runsWithFailedCall += failed;
    runsWithFailedPrimary += primaryFailed;
  }
  const agents = [{ name: "clerk", runs: RUNS, runsWithFailedCall, tools }];
  const [row] = availabilityOf({ agents }, PERIODS.after);
  return { ...row, measuredWithout: 1 - runsWithFailedPrimary / RUNS };
}

test("the product matches an agent whose tools are independent", () => {
  const row = simulate([
    { tool: "search", perRun: 3.5, primary: 0.1, fallback: 0.2 },
    { tool: "stock", perRun: 1, primary: 0.2, fallback: 0.5 },
    { tool: "refund", perRun: 0.3, primary: 0.05, fallback: 1 },
  ]);
  expect(row.withFallbacks).toBeCloseTo(row.measured, 2);
  expect(row.withoutFallbacks).toBeCloseTo(row.measuredWithout, 2);
  expect(row.withFallbacks - row.withoutFallbacks).toBeGreaterThan(0.2);
  expect(row.tools.map(({ tool }) => tool)).toEqual(["stock", "search", "refund"]);
});

test("a broken tool costs only the runs that call it", () => {
  const row = simulate([{ tool: "refund", perRun: 0.01, primary: 1, fallback: 1 }]);
  expect(row.withFallbacks).toBeCloseTo(0.99, 2);
});

test("an agent that calls no tool has no availability", () => {
  const agents = [{ name: "clerk", runs: 5, runsWithFailedCall: 0, tools: [] }];
  expect(availabilityOf({ agents }, PERIODS.after)).toEqual([]);
});
