import { Prisma } from "../generated/client.ts";
import { startsIn } from "../lists/conditions.ts";
import { countRows, filtersOnly, type Listing, readPage, type Sieve } from "../lists/listing.ts";
import { type Scope, scopeOf } from "../lists/scope.ts";
import { type Head, inSessions, SessionHeads, type SessionRow } from "../lists/session-heads.ts";
import { ROWS_PER_SEARCH, SpanSearch } from "../lists/span-search.ts";
import { matchingTraces } from "../lists/trace-conditions.ts";
import type { ListCount, ListQuery, SessionPage, SessionSummary } from "../lists/views.ts";
import type { QueryContext } from "./context.ts";

type Totals = Omit<SessionSummary, keyof Head | "startedAt" | "lastTraceAt">;

export async function listSessions(context: QueryContext, query: ListQuery): Promise<SessionPage> {
  const listing = await listingOf(context, query);
  const { rows, page } = await readPage(listing, query);
  const totals = await listing.prisma.$queryRaw<(Totals & { sessionId: string; last: Date })[]>`
    SELECT "sessionId", max("startedAt") AS last, count(*)::int AS traces,
      count(*) FILTER (WHERE outcome IN ('failed', 'budget_exceeded'))::int AS "failedTraces",
      sum("toolCalls")::float8 AS "toolCalls", sum("failedCalls")::float8 AS "failedCalls",
      sum("unknownCalls")::float8 AS "unknownCalls",
      sum("partialCalls")::float8 AS "partialCalls", sum("fallbackCalls")::float8 AS "fallbackCalls",
      sum("inputTokens")::float8 AS "inputTokens", sum("outputTokens")::float8 AS "outputTokens"
    FROM "AgentTrace" t
    WHERE "projectId" = ${listing.projectId} AND ${inSessions(rows)} AND ${startsIn("t", query)}
    GROUP BY "sessionId"`;
  const byId = new Map(totals.map((sums) => [sums.sessionId, sums]));
  const sessions = rows.flatMap(({ traceId, spanCount, startedAt, ...head }) => {
    const found = byId.get(head.sessionId);
    // A late span may have moved its only trace since the page was read.
    if (!found) return [];
    const { last, ...sums } = found;
    return {
      ...head,
      startedAt: startedAt.toISOString(),
      lastTraceAt: last.toISOString(),
      ...sums,
    };
  });
  return { ...page, sessions };
}

export async function countSessions(context: QueryContext, query: ListQuery): Promise<ListCount> {
  return countRows(await listingOf(context, query), query);
}

async function listingOf(context: QueryContext, query: ListQuery): Promise<Listing<SessionRow>> {
  const scope = await scopeOf(context, query.project);
  const matching = await matchingTraces(scope, query);
  const isFiltered =
    !filtersOnly(query) || (query.agent ?? query.environment ?? query.release) !== undefined;
  const search = SpanSearch.for(scope, query);
  const heads = new SessionHeads(scope, query, isFiltered ? matching : undefined);
  return {
    ...scope,
    read: (after, limit) => heads.read(after, limit),
    matches: Prisma.sql`
      SELECT DISTINCT "sessionId" FROM "AgentTrace" t WHERE "sessionId" IS NOT NULL AND ${matching}`,
    sieve: search && sessionSieve(scope, search, matching),
  };
}

function sessionSieve(
  { prisma }: Scope,
  search: SpanSearch,
  matching: Prisma.Sql,
): Sieve<SessionRow> {
  return {
    rowsPerRead: ROWS_PER_SEARCH,
    costOf: ({ spanCount = 1 }) => spanCount,
    async keep(rows) {
      const traces = await prisma.$queryRaw<{ traceId: string; sessionId: string }[]>`
        SELECT "traceId", "sessionId" FROM "AgentTrace" t WHERE ${inSessions(rows)} AND ${matching}`;
      await search.read(traces.map((trace) => trace.traceId));
      const found = traces.filter((trace) => search.matches(trace.traceId));
      const sessionIds = new Set(found.map((trace) => trace.sessionId));
      return rows.filter((row) => sessionIds.has(row.sessionId));
    },
  };
}
