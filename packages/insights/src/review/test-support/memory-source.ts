import { holds, type Range } from "../periods.ts";
import type { Facts, Observation, ReviewSource } from "../source.ts";
import { NO_SUMS } from "../sums.ts";
import { writeReview } from "../write-review.ts";
import { NOW, PERIODS } from "./traffic.ts";

const NO_FACTS: Facts = {
  tools: new Map(),
  agents: [],
  errors: [],
  handoffs: { queues: [], olderThan: [], unknownWriteCount: 0, unknownWrites: [] },
};

/** The server's own review, over calls that are held in memory. */
export function reviewOf(tools: Record<string, Observation[]>, periods = PERIODS) {
  const source: ReviewSource = {
    totals: async (kind, ranges, names = Object.keys(kind === "tool" ? tools : {})) =>
      new Map(names.map((name) => [name, divide(tools[name], ranges).map(sumsOf)])),
    observe: async ({ name }, windows) =>
      [].concat(
        ...divide(tools[name], windows).map((calls, index) => {
          const { limit } = windows[index];
          return calls.length > limit
            ? calls.sort((a, b) => a.atMs - b.atMs).slice(0, limit)
            : calls;
        }),
      ),
    tried: async () => [],
    breakdown: async () => ({ releases: new Map(), versions: new Map(), chains: [] }),
  };
  return writeReview(source, NO_FACTS, { project: "shop", timeZone: "UTC", nowMs: NOW, periods });
}

function divide(calls: Observation[], ranges: Range[]): Observation[][] {
  const parts = ranges.map((): Observation[] => []);
  const ends = Float64Array.from(ranges, ({ to }) => to);
  for (const call of calls) {
    let low = 0;
    let high = ends.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (call.atMs < ends[middle]) high = middle;
      else low = middle + 1;
    }
    if (holds(ranges[low], call.atMs)) parts[low].push(call);
  }
  return parts;
}

function sumsOf(calls: Observation[]) {
  if (calls.length === 0) return NO_SUMS;
  const sums = {
    count: calls.length,
    failed: 0,
    settled: 0,
    fallbacks: 0,
    chances: 0,
    shortfall: 0,
    reports: 0,
    latency: { values: [], counts: [] },
  };
  const { values, counts } = sums.latency;
  for (const call of calls) {
    sums.failed += call.failed;
    sums.settled += call.settled;
    sums.fallbacks += call.fallbacks;
    sums.chances += call.chances;
    sums.shortfall += call.shortfall;
    sums.reports += call.reports;
  }
  for (const ms of new Float64Array(calls.map(({ durationMs }) => durationMs)).sort()) {
    if (values.at(-1) === ms) counts[counts.length - 1]++;
    else {
      values.push(ms);
      counts.push(1);
    }
  }
  return sums;
}
