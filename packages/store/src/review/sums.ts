/** Rollups as the review counts them. */
import type { Histogram, Range, Subject, Sums } from "@belay/insights";
import { type RunTally, readRuns, runFiguresOf } from "../charts/read-runs.ts";
import type { PrismaClient } from "../generated/client.ts";
import { midpointMs } from "../rollups/latency.ts";
import { readTallies, type TallyQuery } from "../rollups/read-tallies.ts";
import { FIRST_LATENCY_SLOT, OutcomeSlot, Slot } from "../rollups/slots.ts";
import { minuteOf } from "../rollups/tiers.ts";
import { Totals } from "../rollups/totals.ts";

export interface Scope {
  prisma: PrismaClient;
  projectId: number;
}

export const inMinutes = (ranges: readonly Range[]) =>
  ranges.map(({ from, to }) => ({ from: minuteOf(from), to: minuteOf(to) }));

export const labelOf = ({ kind, name }: Subject) => (kind === "tool" ? { name } : { agent: name });

const NO_LATENCY = histogramOf(Totals.NONE);

type Grouping = Pick<TallyQuery, "name" | "agent" | "only"> & { by?: "release" | "version" };

/** A row of sums beside `ranges` for each tool or agent, or for each value of `by`. */
export async function readSums(
  { prisma, projectId }: Scope,
  kind: Subject["kind"],
  ranges: Range[],
  { by, ...labels }: Grouping = {},
): Promise<Map<string, Sums[]>> {
  const query = { projectId, ranges: inMinutes(ranges), ...labels };
  const rows =
    kind === "tool"
      ? await readTallies(prisma, { ...query, kind: "call", by: by ?? "name" })
      : await readRuns(prisma, query, by ? "release" : "agent");
  const cells = new Map<string, RunTally[][]>();
  for (const row of rows) {
    const cellsOfName = cells.get(row.name) ?? ranges.map(() => []);
    cells.set(row.name, cellsOfName);
    cellsOfName[row.range]?.push(row);
  }
  const sumsOf = kind === "tool" ? callSums : runSums;
  return new Map([...cells].map(([name, row]) => [name, row.map(sumsOf)]));
}

export function settledOf(calls: Totals) {
  const uncounted = calls.get(OutcomeSlot.invalid) + calls.get(OutcomeSlot.cancelled);
  return {
    failed: calls.get(OutcomeSlot.failed) + calls.get(OutcomeSlot.unknown),
    settled: calls.get(Slot.count) - uncounted,
  };
}

function callSums([row]: RunTally[]): Sums {
  const tally = row?.tally ?? Totals.NONE;
  const [count, reports] = [tally.get(Slot.count), tally.get(Slot.completenessReports)];
  return {
    count,
    ...settledOf(tally),
    fallbacks: tally.get(Slot.fallbackActivations),
    chances: count,
    shortfall: reports - tally.get(Slot.completenessMillionths) / 1e6,
    reports,
    latency: histogramOf(tally),
  };
}

function runSums(rows: RunTally[]): Sums {
  const { runs, outcomes, failovers, modelCalls, successes, nonSuccesses } = runFiguresOf(rows);
  return {
    count: runs,
    failed: outcomes.failed + outcomes.budget_exceeded,
    settled: runs - outcomes.cancelled,
    // An attempt counts in its own minute, which may be later than its model call's.
    fallbacks: failovers,
    chances: Math.max(modelCalls, failovers),
    shortfall: nonSuccesses,
    reports: successes + nonSuccesses,
    latency: NO_LATENCY,
  };
}

export function histogramOf(tally: Totals): Histogram {
  const first = tally.placeOf(FIRST_LATENCY_SLOT);
  return { values: tally.slots.slice(first).map(midpointMs), counts: tally.sums.slice(first) };
}
