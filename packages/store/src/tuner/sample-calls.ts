/** A sample of a tool's calls, at a cost that does not grow with their number. */
import type { Outcome } from "@belay/sdk/conventions";
import { seededRandom } from "@belay/sdk/replay";
import { callsInScope } from "../charts/calls-in-scope.ts";
import type { TrendQuery } from "../charts/views.ts";
import { unpackChain } from "../formats/chain.ts";
import { cleanText } from "../formats/text.ts";
import { Prisma } from "../generated/client.ts";
import { bucketsOf, bucketWidth } from "../queries/buckets.ts";
import type { QueryContext } from "../queries/context.ts";
import { snap, storable } from "../queries/range.ts";
import { toolFilter } from "../queries/series-filter.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import { Slot } from "../rollups/slots.ts";
import { MS_PER_MINUTE } from "../rollups/tiers.ts";
import type { Columns } from "../sql/bulk.ts";
import { int4, timestamp } from "../sql/column-types.ts";
import { firstOfEach } from "../sql/first-of-each.ts";

export const SAMPLE_SIZE = 3000;

export type ToolScope = TrendQuery & { tool: string };

export interface Period {
  fromMs: number;
  toMs: number;
  calls: number;
}

interface CallRow {
  startedMs: number;
  durationMs: number;
  outcome: Outcome;
  completeness: number | null;
  fallbackActivated: boolean;
  chain: Uint8Array | null;
}

export type SampledCall = Omit<CallRow, "chain"> & {
  /** Undefined for another instrumentation's call. */
  chain: ReturnType<typeof unpackChain> | undefined;
};

type Probe = { since: number; start: number; until: number; quota: number };
const probeColumns: Columns<Probe> = {
  since: timestamp,
  start: timestamp,
  until: timestamp,
  quota: int4,
};

const FROM_START = Prisma.sql`"startedAt" >= p.start AND "startedAt" < p.until`;
const BEFORE_START = Prisma.sql`"startedAt" >= p.since AND "startedAt" < p.start`;

/** Those that have calls, in order. */
export async function readPeriods(context: QueryContext, scope: ToolScope): Promise<Period[]> {
  const range = storable(snap(scope));
  const ranges = bucketsOf(range, bucketWidth(range), "UTC");
  const filter = await toolFilter(context, scope);
  const rows = await readTallies(context.prisma, { ...filter, kind: "call", ranges });
  const calls = new Map(rows.map(({ range, tally }) => [range, tally.get(Slot.count)]));
  return ranges
    .map(({ from, to }, index) => ({
      fromMs: from * MS_PER_MINUTE,
      toMs: to * MS_PER_MINUTE,
      calls: calls.get(index) ?? 0,
    }))
    .filter((period) => period.calls > 0);
}

export const callsIn = (periods: readonly Period[]) =>
  periods.reduce((sum, { calls }) => sum + calls, 0);

/**
 * Oldest first. Each period gives its share of the calls, in a row from a seeded point within it:
 * its start would favour jobs that run on the hour.
 */
export async function sampleCalls(
  context: QueryContext,
  scope: ToolScope,
  periods: readonly Period[],
  size = SAMPLE_SIZE,
): Promise<SampledCall[]> {
  const matching = Prisma.sql`
    SELECT "startedAt", "durationMs", outcome, completeness, "fallbackActivated", chain
    FROM "ToolCall"
    WHERE "projectId" = ${await context.projects.idToRead(scope.project)}
      AND tool = ${cleanText(scope.tool)} AND ${await callsInScope(context, scope)}`;
  function read(probes: Probe[], side: Prisma.Sql, order: Prisma.Sql) {
    const rows = Prisma.sql`${matching} AND ${side} ORDER BY ${order} LIMIT p.quota`;
    return context.prisma.$queryRaw<(CallRow & { probe: number })[]>`
      SELECT probe, date_part('epoch', "startedAt") * 1000 AS "startedMs",
        "durationMs", outcome, completeness, "fallbackActivated", chain
      FROM (${firstOfEach({ columns: probeColumns, probes, rows, order })}) AS calls`;
  }

  const probes = probesOf(periods, size);
  const later = await read(probes, FROM_START, Prisma.sql`"startedAt"`);
  // A period that ends too soon after its point makes up the rest from before it.
  for (const row of later) {
    const probe = probes[row.probe];
    if (probe) probe.quota--;
  }
  const short = probes.filter(({ quota }) => quota > 0);
  const earlier = await read(short, BEFORE_START, Prisma.sql`"startedAt" DESC`);
  return [...later, ...earlier]
    .sort((a, b) => a.startedMs - b.startedMs || a.durationMs - b.durationMs)
    .map(({ startedMs, durationMs, outcome, completeness, fallbackActivated, chain }) => ({
      startedMs,
      durationMs,
      outcome,
      completeness,
      fallbackActivated,
      chain: chain ? unpackChain(chain) : undefined,
    }));
}

function probesOf(periods: readonly Period[], size: number): Probe[] {
  const share = Math.min(1, size / callsIn(periods));
  let passed = 0;
  return periods.map(({ fromMs, toMs, calls }) => {
    // Rounded as a running total, so that quiet periods are not all rounded away.
    const quota = Math.round((passed + calls) * share) - Math.round(passed * share);
    passed += calls;
    const start = fromMs + Math.floor(seededRandom(fromMs)() * (toMs - fromMs));
    return { since: fromMs, start, until: toMs, quota };
  });
}
