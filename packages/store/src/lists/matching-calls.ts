/** Which calls, named `c`, a query asks for: by their own columns, and by those of their traces. */
import { Prisma } from "../generated/client.ts";
import { isoAt, snap, storable } from "../queries/range.ts";
import { activeRangeOfCalls, type Range } from "./active-range.ts";
import { callConditions } from "./call-conditions.ts";
import { allOf, type Condition, containing, equals, lasts, startsIn } from "./conditions.ts";
import { allFilters } from "./filter.ts";
import { type Scope, seriesIdsOf } from "./scope.ts";
import type { TableQuery } from "./table-listing.ts";
import { traceFilter } from "./trace-conditions.ts";
import { SPAN_ID, wordsOf } from "./trace-search.ts";
import type { CallsQuery } from "./views.ts";

/** Few traces last longer, and the index of durations finds those. */
const LONG_TRACE_MINUTES = 60;

export async function matchingCalls(
  scope: Scope,
  query: CallsQuery,
): Promise<Omit<TableQuery, "columns">> {
  const { projectId } = scope;
  const { agent, environment, release, toolVersion: version } = query;
  const [range, seriesIds] = await Promise.all([
    activeRangeOfCalls(scope, query, query),
    seriesIdsOf(scope, { agent, environment, release, version }),
  ]);
  const inRange = Prisma.sql`c."projectId" = ${projectId} AND ${startsIn("c", range)}`;
  const own = allOf(lasts("c", query), callConditions(query, seriesIds));
  const path = allFilters(inRange, own).where;

  const within = mayHaveCallsIn(scope, range);
  const inSession = equals('t."sessionId"', query.session);
  const ofTrace = allFilters(inSession, await traceFilter(scope, query, within));
  if (!ofTrace) return { alias: "c", path, where: undefined };

  // A word finds a trace. If it names some of that trace's calls, it finds only those.
  const words = wordsOf(query.q);
  const picked = words.map(
    (word) => Prisma.sql`(${names("c", word)} OR ${namesNone(scope, word)})`,
  );
  const itsTrace = Prisma.sql`
    SELECT true FROM "AgentTrace" t WHERE t."projectId" = ${projectId} AND t."traceId" = c."traceId"
      AND ${allOf(ofTrace.where, ...picked)}`;
  const joined = { where: Prisma.sql`EXISTS (${itsTrace})` };
  // The planner knows that a session is short, and starts from its traces unasked.
  if (inSession || !ofTrace.lookUp) return { alias: "c", path, ...joined };
  const through = (condition: Prisma.Sql) => throughTraces(scope, allOf(within, condition), words);
  return {
    alias: "c",
    path,
    // For EXISTS, even a short walk may read every trace.
    where: Prisma.sql`(${itsTrace}) IS TRUE`,
    lookUp: through(ofTrace.lookUp),
    counting: own ? joined : through(ofTrace.where),
  };
}

function mayHaveCallsIn({ projectId }: Scope, range: Range): Prisma.Sql {
  const { from, to } = storable(snap(range));
  // A minute more, since starts are rounded down.
  const since = isoAt(from - LONG_TRACE_MINUTES - 1);
  return Prisma.sql`t."projectId" = ${projectId} AND t."startedAt" < ${isoAt(to)}::timestamp
    AND (t."startedAt" >= ${since}::timestamp OR t."durationMs" > ${LONG_TRACE_MINUTES * 60_000}::float8)`;
}

/**
 * Goes from each trace to its calls, however stale the planner's statistics are, and tries each word
 * once for a trace. The lateral subquery has the shape that Citus needs: see `candidatesOfEach`.
 */
function throughTraces(scope: Scope, ofTrace: Condition, words: string[]) {
  const flag = (index: number) => Prisma.raw(`"namesNone${index}"`);
  const flags = words.map((word, index) => Prisma.sql`${namesNone(scope, word)} AS ${flag(index)}`);
  const columns = Prisma.join([Prisma.sql`t."traceId" AS id`, ...flags]);
  return {
    from: Prisma.sql`(SELECT ${columns} FROM "AgentTrace" t WHERE ${ofTrace} OFFSET 0) AS found
      CROSS JOIN LATERAL (
        SELECT * FROM (
          SELECT * FROM "ToolCall"
          WHERE "projectId" = ${scope.projectId} AND "traceId" = found.id LIMIT ALL) AS calls
        ORDER BY found.id) AS c`,
    where: allOf(
      ...words.map((word, index) => Prisma.sql`(${flag(index)} OR ${names("c", word)})`),
    ),
  };
}

function names(alias: string, word: string): Prisma.Sql {
  const call = Prisma.raw(alias);
  return SPAN_ID.test(word)
    ? Prisma.sql`${call}."spanId" = decode(${word}, 'hex')`
    : Prisma.sql`lower(concat(${call}.tool, ' ', ${call}."errorGroup")) LIKE ${containing(word)}`;
}

/** A subquery for a value stays a lookup by key, where NOT EXISTS may read every call. */
function namesNone({ projectId }: Scope, word: string): Prisma.Sql {
  return Prisma.sql`(
    SELECT true FROM "ToolCall" other
    WHERE other."projectId" = ${projectId} AND other."traceId" = t."traceId"
      AND ${names("other", word)} LIMIT 1) IS NOT TRUE`;
}
