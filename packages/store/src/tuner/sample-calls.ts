/** A sample of a tool's calls, at a cost that does not grow with their number. */
import { OUTCOMES, type Outcome } from "@belay/sdk/conventions";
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
import { arrayOf, type Columns } from "../sql/bulk.ts";
import { int4, text, timestamp } from "../sql/column-types.ts";
import { candidatesOfEach } from "../sql/first-of-each.ts";
import { sentMsAt } from "../sql/sent-time.ts";

export const SAMPLE_SIZE = 3000;

export type ToolScope = TrendQuery & { tool: string };

export interface Period {
  fromMs: number;
  toMs: number;
  calls: number;
}

export interface SampledCall {
  startedMs: number;
  durationMs: number;
  outcome: Outcome;
  completeness: number | undefined;
  fallbackActivated: boolean;
  /** Undefined for another instrumentation's call. */
  chain: ReturnType<typeof unpackChain> | undefined;
}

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
  /** Beside `probes`. They come as one value, which is several times faster than as rows. */
  async function read(probes: Probe[], side: Prisma.Sql, direction: 1 | -1) {
    if (probes.length === 0) return [];
    const order = Prisma.raw(direction > 0 ? "ASC" : "DESC");
    const rows = Prisma.sql`${matching} AND ${side} ORDER BY "startedAt" ${order} LIMIT p.quota`;
    const [result] = await context.prisma.$queryRaw<{ packed: Uint8Array | null }[]>`
      SELECT string_agg(${PACKED}, ''::bytea) AS packed
      FROM (${candidatesOfEach({ columns: probeColumns, probes, rows })}) AS calls`;
    return unpack(result?.packed ?? new Uint8Array(), probes).map((calls, index) =>
      calls.sort((a, b) => direction * (a.startedMs - b.startedMs)).slice(0, probes[index]?.quota),
    );
  }

  const probes = probesOf(periods, size);
  const later = await read(probes, FROM_START, 1);
  // A period that ends too soon after its point makes up the rest from before it.
  const short = probes
    .map((probe, index) => ({ ...probe, quota: probe.quota - (later[index]?.length ?? 0) }))
    .filter(({ quota }) => quota > 0);
  const earlier = await read(short, BEFORE_START, -1);
  return [...later, ...earlier]
    .flat()
    .sort((a, b) => a.startedMs - b.startedMs || a.durationMs - b.durationMs);
}

const PACKED = Prisma.sql`
  (int4send(probe) || timestamp_send("startedAt"))
  || (float8send("durationMs") || float8send(coalesce(completeness, 'NaN')))
  || (boolsend("fallbackActivated") || int4send(array_position(${arrayOf(text, OUTCOMES)}, outcome)))
  || (int4send(coalesce(length(chain), 0)) || coalesce(chain, ''::bytea))`;
const BYTES_BEFORE_CHAIN = 37;

function unpack(bytes: Uint8Array, probes: Probe[]): SampledCall[][] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const found = probes.map((): SampledCall[] => []);
  for (let at = 0; at < bytes.length; ) {
    const start = at + BYTES_BEFORE_CHAIN;
    const end = start + view.getInt32(at + 33);
    const completeness = view.getFloat64(at + 20);
    found[view.getInt32(at)]?.push({
      startedMs: sentMsAt(view, at + 4),
      durationMs: view.getFloat64(at + 12),
      completeness: Number.isNaN(completeness) ? undefined : completeness,
      fallbackActivated: bytes[at + 28] === 1,
      outcome: OUTCOMES[view.getInt32(at + 29) - 1] ?? "unknown",
      chain: end > start ? unpackChain(bytes.subarray(start, end)) : undefined,
    });
    at = end;
  }
  return found;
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
