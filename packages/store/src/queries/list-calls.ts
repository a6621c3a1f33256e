import { FAILURE_MODES, OUTCOMES } from "@belay/sdk/conventions";
import { unpackChain } from "../formats/chain.ts";
import { oneOf } from "../formats/words.ts";
import { Prisma, type Series } from "../generated/client.ts";
import { callConditions } from "../lists/call-conditions.ts";
import { type CallRow, callSieve } from "../lists/call-sieve.ts";
import {
  allOf,
  type Condition,
  containing,
  equals,
  given,
  lasts,
  startsIn,
} from "../lists/conditions.ts";
import { countRows, filtersOnly, type Listing, readPage, tableListing } from "../lists/listing.ts";
import { type Scope, scopeOf, seriesIdsOf } from "../lists/scope.ts";
import { SPAN_ID, traceConditions, wordsOf } from "../lists/trace-conditions.ts";
import type { CallPage, CallSummary, CallsQuery, ListCount } from "../lists/views.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import { OutcomeSlot } from "../rollups/slots.ts";
import type { QueryContext } from "./context.ts";
import { hexOf } from "./cursor.ts";
import { toolFilter } from "./series-filter.ts";

const COLUMNS = Prisma.sql`
  c."traceId", encode(c."spanId", 'hex') AS "spanId", c."seriesId", c.tool, c."sessionId", c.step,
  c."startedAt", c."durationMs", c.outcome, c.failure, c.completeness, c.stale,
  c."fallbackActivated", c."fallbackServed", c."servedBy", c."errorGroup", c."errorGroupId",
  c.chain`;

const SPAN_COUNT = Prisma.sql`(
  SELECT "spanCount" FROM "AgentTrace" WHERE "projectId" = c."projectId" AND "traceId" = c."traceId")`;

export async function listCalls(context: QueryContext, query: CallsQuery): Promise<CallPage> {
  const listing = await listingOf(context, query);
  const { prisma, projectId } = listing;
  const { rows, page } = await readPage(listing, query);
  const [series, traces] = await Promise.all([
    prisma.series.findMany({ where: { seriesId: { in: rows.map((row) => row.seriesId) } } }),
    prisma.agentTrace.findMany({
      where: { projectId, traceId: { in: rows.map((row) => row.traceId) } },
      select: { traceId: true, request: true },
    }),
  ]);
  const labels = new Map(series.map((one) => [one.seriesId, one]));
  const requests = new Map(traces.map(({ traceId, request }) => [traceId, request]));
  const calls = rows.map((row) =>
    summaryOf(row, labels.get(row.seriesId), requests.get(row.traceId)),
  );
  return { ...page, calls };
}

export async function countCalls(context: QueryContext, query: CallsQuery): Promise<ListCount> {
  const { tool, agent, environment, release, outcome = OUTCOMES } = query;
  async function total() {
    const filter = await toolFilter(context, query);
    const kind = (tool ?? agent ?? environment ?? release) === undefined ? "calls" : "call";
    const [calls] = await readTallies(context.prisma, { ...filter, kind });
    const counts = [...new Set(outcome)].map((word) => calls?.tally.get(OutcomeSlot[word]) ?? 0);
    return counts.reduce((sum, count) => sum + count, 0);
  }
  const isInRollups = filtersOnly(query, "tool", "outcome");
  return countRows(await listingOf(context, query), query, isInRollups ? total : undefined);
}

async function listingOf(context: QueryContext, query: CallsQuery): Promise<Listing<CallRow>> {
  const scope = await scopeOf(context, query.project);
  const { agent, environment, release, toolVersion: version } = query;
  const seriesIds = await seriesIdsOf(scope, { agent, environment, release, version });
  const ofTrace = allOf(
    equals('t."sessionId"', query.session),
    await traceConditions(scope, query),
    ...wordsOf(query.q).map((word) => pickedOutBy(scope, word)),
  );
  const conditions = allOf(
    startsIn("c", query),
    lasts("c", query),
    callConditions(query, seriesIds),
    given(
      ofTrace,
      () => Prisma.sql`EXISTS (
        SELECT FROM "AgentTrace" t
        WHERE t."projectId" = ${scope.projectId} AND t."traceId" = c."traceId" AND ${ofTrace})`,
    ),
  );
  return {
    ...tableListing(scope, query, {
      alias: "c",
      columns: query.attribute || query.payload ? Prisma.sql`${COLUMNS}, ${SPAN_COUNT}` : COLUMNS,
      where: Prisma.sql`c."projectId" = ${scope.projectId} AND ${conditions}`,
    }),
    sieve: callSieve(scope, query),
  };
}

/** A word finds a trace. If it names some of that trace's calls, it finds only those. */
function pickedOutBy({ projectId }: Scope, word: string): Condition {
  const names = (call: Prisma.Sql) =>
    SPAN_ID.test(word)
      ? Prisma.sql`${call}."spanId" = decode(${word}, 'hex')`
      : Prisma.sql`lower(concat(${call}.tool, ' ', ${call}."errorGroup")) LIKE ${containing(word)}`;
  // A subquery for a value stays a lookup by key, where NOT EXISTS may read every call.
  return Prisma.sql`(${names(Prisma.raw("c"))} OR (
    SELECT true FROM "ToolCall" other
    WHERE other."projectId" = ${projectId} AND other."traceId" = t."traceId"
      AND ${names(Prisma.raw("other"))} LIMIT 1) IS NOT TRUE)`;
}

function summaryOf(
  { seriesId, spanCount, chain: packed, ...row }: CallRow,
  series: Series | undefined,
  request: string | null = null,
): CallSummary {
  const chain = packed ? unpackChain(packed) : { attempts: [], skips: [] };
  const { agent = "", environment = "", release = "", version = "" } = series ?? {};
  return {
    ...row,
    traceId: hexOf(row.traceId),
    toolVersion: version,
    agent,
    environment,
    release,
    request,
    startedAt: row.startedAt.toISOString(),
    outcome: oneOf(OUTCOMES, row.outcome),
    failure: row.failure === null ? null : oneOf(FAILURE_MODES, row.failure),
    attempts: chain.attempts.map(({ strategy, outcome, failure = null }) => ({
      strategy,
      outcome,
      failure,
    })),
    skips: [...chain.skips],
  };
}
