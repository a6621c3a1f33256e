import { Prisma, type PrismaClient } from "../generated/client.ts";
import { ratio, sumsOf } from "../queries/call-figures.ts";
import { dateAt } from "../queries/range.ts";
import { latencyOf } from "../rollups/latency.ts";
import {
  edgesOf,
  matchingLabels,
  type RangeTally,
  readTallies,
  type TallyQuery,
} from "../rollups/read-tallies.ts";
import { RunOutcomeSlot, Slot } from "../rollups/slots.ts";
import { Tally } from "../rollups/tally.ts";
import type { RunFigures } from "./views.ts";

type RunsQuery = Omit<TallyQuery, "kind" | "by" | "name" | "version">;
type Grouping = "agent" | "release";

/** A series of the kind "trace" has its own use for the count, which is moved here. */
type RunTally = RangeTally & { traces?: number };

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
  const totals = work.map((row) => {
    const traces = row.tally.get(Slot.count);
    row.tally.add(Slot.count, -traces);
    return { ...row, traces };
  });
  return [...runs, ...totals, ...feedback].filter(
    (row: RunTally) => (row.name || by === "release") && (row.traces || !row.tally.isEmpty),
  );
}

/** The latest feedback on a trace takes the place of its outermost run's check. */
async function readFeedback(
  prisma: PrismaClient,
  query: RunsQuery,
  by: Grouping,
): Promise<RangeTally[]> {
  const [first, last] = [query.ranges[0], query.ranges.at(-1)];
  if (!first || !last) return [];
  const bucket = Prisma.sql`
    width_bucket(floor(date_part('epoch', "startedAt") / 60)::int, ${edgesOf(query.ranges)})`;
  const rows = await prisma.$queryRaw<
    { range: number; name: string; passed: number; failed: number }[]
  >`
    SELECT ${Prisma.raw(by)} AS name, ${bucket} / 2 AS range,
      sum(verdict::int - (success IS TRUE)::int)::int AS passed,
      sum((NOT verdict)::int - (success IS FALSE)::int)::int AS failed
    FROM "AgentTrace" JOIN (
      SELECT DISTINCT ON ("traceId") "traceId", success AS verdict FROM "Feedback"
      WHERE "projectId" = ${query.projectId}
      ORDER BY "traceId", at DESC, position DESC) AS latest USING ("traceId")
    WHERE "projectId" = ${query.projectId} AND agent IS NOT NULL AND ${matchingLabels(query)}
      AND "startedAt" >= ${dateAt(first.from)} AND "startedAt" < ${dateAt(last.to)}
      AND ${bucket} % 2 = 1
    GROUP BY 1, 2`;
  return rows.map(({ range, name, passed, failed }) => {
    const tally = new Tally();
    tally.add(Slot.checksPassed, passed);
    tally.add(Slot.checksFailed, failed);
    return { range, name, tally };
  });
}

export function runFiguresOf(rows: RunTally[]): RunFigures {
  const tally = Tally.sum(rows.map((row) => row.tally));
  const [runs, steps] = [tally.get(Slot.count), tally.get(Slot.steps)];
  const [modelCalls, failovers] = [tally.get(Slot.modelCalls), tally.get(Slot.failovers)];
  // Feedback counts at the start of the trace, which may be in the period before its run's.
  const successes = Math.max(0, tally.get(Slot.checksPassed));
  const nonSuccesses = Math.max(0, tally.get(Slot.checksFailed));
  return {
    runs,
    traces: rows.reduce((sum, { traces = 0 }) => sum + traces, 0),
    outcomes: sumsOf(tally, RunOutcomeSlot),
    successes,
    nonSuccesses,
    successRate: ratio(successes, successes + nonSuccesses),
    durationMs: latencyOf(tally),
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
