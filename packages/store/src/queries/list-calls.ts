import { FAILURE_MODES, OUTCOMES } from "@belay/sdk/conventions";
import { unpackChain } from "../formats/chain.ts";
import { oneOf } from "../formats/words.ts";
import { Prisma, type Series } from "../generated/client.ts";
import { type CallRow, callSieve } from "../lists/call-sieve.ts";
import { countRows, filtersOnly, type Listing, readPage } from "../lists/listing.ts";
import { matchingCalls } from "../lists/matching-calls.ts";
import { scopeOf } from "../lists/scope.ts";
import { tableListing } from "../lists/table-listing.ts";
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
  const columns =
    query.attribute || query.payload ? Prisma.sql`${COLUMNS}, ${SPAN_COUNT}` : COLUMNS;
  return {
    ...tableListing(scope, query, { ...(await matchingCalls(scope, query)), columns }),
    sieve: callSieve(scope, query),
  };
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
