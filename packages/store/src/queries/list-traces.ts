import { latestVerdicts } from "../feedback/feedback.ts";
import { type AgentTrace, Prisma } from "../generated/client.ts";
import { countRows, filtersOnly, type Listing, readPage } from "../lists/listing.ts";
import { scopeOf } from "../lists/scope.ts";
import { ROWS_PER_SEARCH, SpanSearch } from "../lists/span-search.ts";
import { tableListing } from "../lists/table-listing.ts";
import { matchingTraces } from "../lists/trace-conditions.ts";
import type { ListCount, ListQuery, TracePage } from "../lists/views.ts";
import type { QueryContext } from "./context.ts";
import { getSummary } from "./get-summary.ts";
import { INTERNAL, traceSummaryOf } from "./trace-summary.ts";

type TraceRow = Omit<AgentTrace, keyof typeof INTERNAL>;

const COLUMNS = Object.keys(Prisma.AgentTraceScalarFieldEnum)
  .filter((name) => !(name in INTERNAL))
  .map((name) => `t."${name}"`);

export async function listTraces(context: QueryContext, query: ListQuery): Promise<TracePage> {
  const listing = await listingOf(context, query);
  const { rows, page } = await readPage(listing, query);
  const traceIds = rows.map((row) => row.traceId);
  const verdicts = await latestVerdicts(context.prisma, listing.projectId, traceIds);
  return { ...page, traces: rows.map((row) => traceSummaryOf(row, verdicts.get(row.traceId))) };
}

export async function countTraces(context: QueryContext, query: ListQuery): Promise<ListCount> {
  const total = async () => (await getSummary(context, query)).traces;
  return countRows(await listingOf(context, query), query, filtersOnly(query) ? total : undefined);
}

async function listingOf(context: QueryContext, query: ListQuery): Promise<Listing<TraceRow>> {
  const scope = await scopeOf(context, query.project);
  const search = SpanSearch.for(scope, query);
  const matching = await matchingTraces(scope, query);
  return {
    ...tableListing(scope, query, { ...matching, columns: Prisma.raw(COLUMNS.join()) }),
    sieve: search && {
      rowsPerRead: ROWS_PER_SEARCH,
      costOf: (row) => row.spanCount,
      async keep(rows) {
        await search.read(rows.map((row) => row.traceId));
        return rows.filter((row) => search.matches(row.traceId));
      },
    },
  };
}
