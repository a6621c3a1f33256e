import type { Prisma } from "../generated/client.ts";
import { HEX_TRACE_ID } from "../write/lock-traces.ts";

export interface TracePlace {
  startedAt: Date;
  traceId: string;
}

export const BEFORE_ALL_TRACES: TracePlace = { startedAt: new Date(-1), traceId: "0".repeat(32) };

const TRACES_PER_READ = 200;

/** The next traces that meet a condition, by the index of their starts. */
export function tracesAfter(
  client: Prisma.TransactionClient,
  projectId: number,
  { startedAt, traceId }: TracePlace,
  condition: Prisma.Sql,
) {
  return client.$queryRaw<(TracePlace & { spanCount: number; lastDay: number })[]>`
    SELECT "startedAt", ${HEX_TRACE_ID}, "spanCount", "lastDay" FROM "AgentTrace" AS t
    WHERE "projectId" = ${projectId} AND ${condition}
      AND ("startedAt", t."traceId") > (${startedAt}::timestamp, ${traceId}::uuid)
    ORDER BY "startedAt", t."traceId" LIMIT ${TRACES_PER_READ}`;
}
