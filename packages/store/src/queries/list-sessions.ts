import { Prisma } from "../generated/client.ts";
import { allOf, startsIn } from "../lists/conditions.ts";
import { allFilters } from "../lists/filter.ts";
import {
  countRows,
  filtersOnly,
  type Listing,
  MAX_COUNT,
  readPage,
  type Sieve,
} from "../lists/listing.ts";
import { type Scope, scopeOf } from "../lists/scope.ts";
import {
  type Head,
  inSessions,
  type SessionFilter,
  SessionHeads,
  type SessionRow,
} from "../lists/session-heads.ts";
import { ROWS_PER_SEARCH, SpanSearch } from "../lists/span-search.ts";
import { tableListing } from "../lists/table-listing.ts";
import { type MatchingTraces, matchingTraces } from "../lists/trace-conditions.ts";
import type { ListCount, ListQuery, SessionPage, SessionSummary } from "../lists/views.ts";
import type { QueryContext } from "./context.ts";
import { echo } from "./range.ts";

/** Sessions can be of any length, so a count of those that match also stops at this many traces. */
const MAX_COUNTED_TRACES = 20_000;
const HAS_SESSION = Prisma.sql`t."sessionId" IS NOT NULL`;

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
  const listing = await listingOf(context, query);
  if (!listing.filter || listing.sieve) return countRows(listing, query);
  const [found] = await listing.prisma.$queryRaw<{ traces: number; sessions: number }[]>`
    SELECT coalesce(sum(traces), 0)::int AS traces, count(*)::int AS sessions FROM (
      SELECT count(*) AS traces FROM (
        SELECT "sessionId" FROM ${await listing.filter.traces.matches()}
        LIMIT ${MAX_COUNTED_TRACES + 1}) matches
      GROUP BY "sessionId") sessions`;
  const { traces = 0, sessions = 0 } = found ?? {};
  const exact = traces <= MAX_COUNTED_TRACES && sessions <= MAX_COUNT;
  return { ...echo(query), count: Math.min(sessions, MAX_COUNT), exact };
}

async function listingOf(context: QueryContext, query: ListQuery) {
  const scope = await scopeOf(context, query.project);
  const matching = await matchingTraces(scope, query);
  const where = allFilters(matching.path, HAS_SESSION, matching.where).where;
  const isFiltered =
    !filtersOnly(query) || (query.agent ?? query.environment ?? query.release) !== undefined;
  const filter = isFiltered ? { where, traces: tracesOfSessions(scope, matching) } : undefined;
  const search = SpanSearch.for(scope, query);
  const heads = new SessionHeads(scope, query, filter);
  const listing: Listing<SessionRow> = {
    ...scope,
    read: (after, limit) => heads.read(after, limit),
    matches: async () => Prisma.sql`"AgentTrace" t WHERE ${where} GROUP BY "sessionId"`,
    sieve: search && sessionSieve(scope, search, where),
  };
  return { ...listing, filter };
}

function tracesOfSessions(scope: Scope, matching: MatchingTraces): SessionFilter["traces"] {
  const ofSessions = {
    ...matching,
    columns: Prisma.sql`"startedAt", "traceId", "sessionId"`,
    where: allOf(HAS_SESSION, matching.where),
    lookUp: matching.lookUp && { where: allOf(HAS_SESSION, matching.lookUp.where) },
  };
  return tableListing(scope, { order: "newest" }, ofSessions);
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
