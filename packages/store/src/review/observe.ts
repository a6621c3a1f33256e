/** A bounded read of single calls or traces, for what sums cannot say: which share a session. */
import type { Observation, Subject, Window } from "@belay/insights";
import { Prisma } from "../generated/client.ts";
import { latencySlot, midpointMs } from "../rollups/latency.ts";
import type { Columns } from "../sql/bulk.ts";
import { int4, timestamp } from "../sql/column-types.ts";
import { candidatesOfEach } from "../sql/first-of-each.ts";
import { sentMsAt } from "../sql/sent-time.ts";
import type { Scope } from "./sums.ts";

const windowColumns: Columns<Window> = { from: timestamp, to: timestamp, limit: int4 };

const ROW_BYTES = 48;

export async function observe(
  { prisma, projectId }: Scope,
  { kind, name }: Subject,
  windows: Window[],
): Promise<Observation[]> {
  const inWindow = Prisma.sql`
    "projectId" = ${projectId} AND "startedAt" >= p.from AND "startedAt" < p.to`;
  const observed = candidatesOfEach({
    columns: windowColumns,
    probes: windows,
    rows: kind === "tool" ? callsOf(name, inWindow) : tracesOf(name, inWindow, projectId),
  });
  // As one value, which is many times faster than as rows. Two sessions with one hash count as one,
  // which can only make the test more cautious.
  const [result] = await prisma.$queryRaw<{ packed: Uint8Array | null }[]>`
    SELECT string_agg(
      timestamp_send("startedAt") || (int4send(hashtext(session)) || float8send(ms))
        || (int4send(failed) || int4send(settled)) || (int4send(fallbacks) || int4send(chances))
        || (float4send(shortfall::float4) || int4send(reports) || int4send(probe)),
      ''::bytea) AS packed
    FROM (${observed}) AS r`;
  return result?.packed ? unpack(result.packed, windows) : [];
}

const SESSION = Prisma.sql`coalesce("sessionId", "traceId"::text) AS session`;

function callsOf(tool: string, inWindow: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT "startedAt", ${SESSION}, "durationMs" AS ms,
      (outcome IN ('failed', 'unknown'))::int AS failed,
      (outcome NOT IN ('invalid', 'cancelled'))::int AS settled,
      "fallbackActivated"::int AS fallbacks, 1 AS chances,
      round(1e6 - 1e6 * greatest(0, least(completeness, 1))) / 1e6 AS shortfall,
      (completeness IS NOT NULL)::int AS reports
    FROM "ToolCall" WHERE ${inWindow} AND tool = ${tool} ORDER BY "startedAt" LIMIT p.limit`;
}

/**
 * A nested agent is judged by the traces that it took part in. Traces have no index by agent, so a
 * rare agent costs a scan of its window; stopping early would miss what happened late in it.
 */
function tracesOf(agent: string, inWindow: Prisma.Sql, projectId: number): Prisma.Sql {
  return Prisma.sql`
    SELECT "startedAt", session, 0::float8 AS ms,
      (outcome IN ('failed', 'budget_exceeded') IS TRUE)::int AS failed,
      (outcome <> 'cancelled' IS TRUE)::int AS settled,
      failovers AS fallbacks, greatest("modelCalls", failovers) AS chances,
      (verdict IS FALSE)::int AS shortfall, (verdict IS NOT NULL)::int AS reports
    FROM (
      SELECT t.*, ${SESSION}, coalesce((
        SELECT success FROM "Feedback" WHERE "projectId" = ${projectId} AND "traceId" = t."traceId"
        ORDER BY at DESC, position DESC LIMIT 1), success) AS verdict
      FROM (
        SELECT "startedAt", "traceId", "sessionId", outcome, success, failovers, "modelCalls"
        FROM "AgentTrace" WHERE ${inWindow} AND ${agent} = ANY (agents)
        ORDER BY "startedAt" LIMIT p.limit) AS t) AS judged`;
}

/** Each window's first rows are chosen here, since ranking so many in SQL would double its time. */
function unpack(bytes: Uint8Array, windows: Window[]): Observation[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const found = windows.map(({ limit }) => ({ limit, rows: [] as Observation[] }));
  for (let at = 0; at < bytes.length; at += ROW_BYTES) {
    found[view.getInt32(at + 44)]?.rows.push({
      atMs: sentMsAt(view, at),
      session: view.getInt32(at + 8),
      durationMs: midpointMs(latencySlot(view.getFloat64(at + 12) * 1e6)),
      failed: view.getInt32(at + 20),
      settled: view.getInt32(at + 24),
      fallbacks: view.getInt32(at + 28),
      chances: view.getInt32(at + 32),
      shortfall: view.getFloat32(at + 36),
      reports: view.getInt32(at + 40),
    });
  }
  return found.flatMap(({ limit, rows }) => rows.sort((a, b) => a.atMs - b.atMs).slice(0, limit));
}
