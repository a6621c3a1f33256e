import { Prisma, type PrismaClient } from "../generated/client.ts";
import { ratio, sumsOf } from "../queries/call-figures.ts";
import { dateAt } from "../queries/range.ts";
import { NO_RANGE, rangeFinder } from "../rollups/cover.ts";
import { latencyOf } from "../rollups/latency.ts";
import {
  matchingLabels,
  type RangeTally,
  readTallies,
  type TallyQuery,
  valuesOf,
} from "../rollups/read-tallies.ts";
import { RunOutcomeSlot, Slot } from "../rollups/slots.ts";
import { Adder, Totals } from "../rollups/totals.ts";
import { arrayOf } from "../sql/bulk.ts";
import { int4 } from "../sql/column-types.ts";
import { type Asks, together } from "../sql/together.ts";
import type { RunFigures } from "./views.ts";

type RunsQuery = Omit<TallyQuery, "kind" | "by" | "name" | "version">;
type Grouping = "agent" | "release";

/** In a series of the kind "trace", the count is of traces and not of runs. */
export type RunTally = Omit<RangeTally, "labels"> & { traces?: number };

/** By agent, or release, and range: the runs, the work within them, and what feedback made of them. */
export async function readRuns(
  prisma: PrismaClient,
  query: RunsQuery,
  by: Grouping = "agent",
): Promise<RunTally[]> {
  const [runs, work, feedback] = await Promise.all([
    readTallies(prisma, { ...query, kind: "run", by }),
    readTallies(prisma, { ...query, kind: "trace", by }),
    readFeedback(prisma, query, by),
  ]);
  const totals = work.map(({ range, name, tally }) => {
    return { range, name, tally, traces: tally.get(Slot.count) };
  });
  return [...runs, ...totals, ...feedback].filter(({ name }) => name || by === "release");
}

/** The latest feedback on a trace takes the place of its outermost run's check. */
async function readFeedback(
  prisma: PrismaClient,
  query: RunsQuery,
  by: Grouping,
): Promise<RunTally[]> {
  const key = JSON.stringify([query.projectId, by, valuesOf(query)]);
  const rangeAt = rangeFinder(query.ranges);
  return (await readVerdicts(prisma, key, { query, by })).flatMap((row) => {
    const adder = new Adder();
    adder.add(Slot.checksPassed, row.passed);
    adder.add(Slot.checksFailed, row.failed);
    const [tally, range] = [adder.finish(), rangeAt(row.minute)];
    const isWanted =
      range !== NO_RANGE && (query.only?.some(([name]) => name === row.name) ?? true);
    return !isWanted || tally.isEmpty ? [] : { range, name: row.name, tally };
  });
}

/** What feedback changes, from each edge of any of the ranges to the next. */
const readVerdicts = together(async (prisma, asks: Asks<{ query: RunsQuery; by: Grouping }>) => {
  const [{ query, by }] = asks;
  const ends = asks.flatMap((ask) => ask.query.ranges).flatMap(({ from, to }) => [from, to]);
  const edges = [...new Set(ends)].sort((a, b) => a - b);
  const [first, last] = [edges[0], edges.at(-1)];
  if (first === undefined || last === undefined) return [];
  const rows = await prisma.$queryRaw<
    { after: number; name: string; passed: number; failed: number }[]
  >`
    SELECT ${Prisma.raw(by)} AS name,
      width_bucket(floor(date_part('epoch', "startedAt") / 60)::int, ${arrayOf(int4, edges)}) AS after,
      sum(verdict::int - (success IS TRUE)::int)::int AS passed,
      sum((NOT verdict)::int - (success IS FALSE)::int)::int AS failed
    FROM "AgentTrace" JOIN (
      SELECT DISTINCT ON ("traceId") "traceId", success AS verdict FROM "Feedback"
      WHERE "projectId" = ${query.projectId}
      ORDER BY "traceId", at DESC, position DESC) AS latest USING ("traceId")
    WHERE "projectId" = ${query.projectId} AND agent IS NOT NULL AND ${matchingLabels(query)}
      AND "startedAt" >= ${dateAt(first)} AND "startedAt" < ${dateAt(last)}
    GROUP BY 1, 2`;
  return rows.map(({ after, name, passed, failed }) => {
    return { minute: edges[after - 1] ?? last, name, passed, failed };
  });
});

export function runFiguresOf(rows: RunTally[]): RunFigures {
  const tally = Totals.sum(rows.map((row) => row.tally));
  const traces = rows.reduce((sum, { traces = 0 }) => sum + traces, 0);
  const [runs, steps] = [tally.get(Slot.count) - traces, tally.get(Slot.steps)];
  const [modelCalls, failovers] = [tally.get(Slot.modelCalls), tally.get(Slot.failovers)];
  // Feedback counts at the start of the trace, which may be in the period before its run's.
  const successes = Math.max(0, tally.get(Slot.checksPassed));
  const nonSuccesses = Math.max(0, tally.get(Slot.checksFailed));
  return {
    runs,
    traces,
    outcomes: sumsOf(tally, RunOutcomeSlot),
    successes,
    nonSuccesses,
    successRate: ratio(successes, successes + nonSuccesses),
    durationMs: latencyOf(tally, runs),
    steps,
    stepsPerRun: steps > 0 ? ratio(steps, runs) : null,
    toolCalls: tally.get(Slot.toolCalls),
    modelCalls,
    failovers,
    failoverRate: ratio(failovers, modelCalls),
    inputTokens: tally.get(Slot.inputTokens),
    outputTokens: tally.get(Slot.outputTokens),
  };
}
