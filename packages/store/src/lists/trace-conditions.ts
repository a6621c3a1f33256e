/** Conditions on a trace, which the query names `t`. */
import { isDeepStrictEqual } from "node:util";
import { Prisma } from "../generated/client.ts";
import { activeRange, activeRangeOfCalls, type Range } from "./active-range.ts";
import { callConditions } from "./call-conditions.ts";
import { allOf, equals, given, holds, lasts, startsIn } from "./conditions.ts";
import { allFilters, type Filter, hinted } from "./filter.ts";
import { type Scope, seriesIdsOf } from "./scope.ts";
import type { TableQuery } from "./table-listing.ts";
import { hasLabel } from "./trace-labels.ts";
import { byText } from "./trace-search.ts";
import type { ListQuery } from "./views.ts";

export type MatchingTraces = Omit<TableQuery, "columns">;

/** Everything that the query asks of a trace and of one of its calls. */
export async function matchingTraces(scope: Scope, query: ListQuery): Promise<MatchingTraces> {
  const { agent, environment, release, tool, toolVersion, strategy } = query;
  // A call starts no earlier than its trace, but it may start after the range has ended.
  const [callRange, range, seriesIds] = await Promise.all([
    activeRangeOfCalls(scope, { from: query.from }, { tool, toolVersion, strategy }),
    activeRange(scope, query, { kind: "trace", agent, environment, release }),
    seriesIdsOf(scope, { version: toolVersion }),
  ]);
  const inRange = Prisma.sql`t."projectId" = ${scope.projectId} AND ${startsIn("t", range)}`;
  const filter = allFilters(
    // The planner has statistics only for a bare column.
    agent ? labelled("t.agent", agent) : equals("coalesce(t.agent, '')", agent),
    labelled("t.environment", environment),
    labelled("t.release", release),
    lasts("t", query),
    await traceFilter(scope, query, inRange),
    given(callConditions(query, seriesIds), (ofCall) => hasCall(scope, callRange, ofCall)),
  );
  return {
    alias: "t",
    path: allFilters(inRange, equals('t."sessionId"', query.session)).where,
    where: filter?.where,
    lookUp: filter?.lookUp && { where: filter.lookUp },
  };
}

const labelled = (column: string, name: string | undefined) =>
  given(name, (label) => hinted(equals(column, label), hasLabel(label)));

/** The commonest conditions on calls, each with the column of a trace that counts those calls. */
const COUNTED = [
  { column: "failedCalls", filters: { outcome: ["failed", "unknown"] } },
  { column: "partialCalls", filters: { outcome: ["partial"] }, label: "partial" },
  { column: "fallbackCalls", filters: { fallback: true }, label: "fallback" },
] satisfies { column: string; filters: Partial<ListQuery>; label?: string }[];

function hasCall({ projectId }: Scope, range: Range, ofCall: Prisma.Sql): Filter | undefined {
  const counted = COUNTED.find(({ filters }) =>
    isDeepStrictEqual(callConditions(filters, undefined), ofCall),
  );
  if (counted) {
    return hinted(Prisma.raw(`t."${counted.column}" > 0`), given(counted.label, hasLabel));
  }
  const exists = (condition = ofCall) => Prisma.sql`EXISTS (
    SELECT FROM "ToolCall" c
    WHERE c."projectId" = ${projectId} AND c."traceId" = t."traceId" AND ${condition})`;
  return { where: exists(), lookUp: exists(allOf(ofCall, startsIn("c", range))) };
}

/**
 * What a call has no column for, and takes from its trace. `within` holds of every trace that the
 * caller could want.
 */
export async function traceFilter(scope: Scope, query: ListQuery, within: Prisma.Sql) {
  return allFilters(
    given(query.runOutcome, (words) =>
      hinted(Prisma.sql`t.outcome = ANY(${words}::text[])`, hasLabel(...words)),
    ),
    labelled('t."userId"', query.user),
    given(query.failover, (did) =>
      did ? hinted(Prisma.sql`t.failovers > 0`, hasLabel("failover")) : Prisma.sql`t.failovers = 0`,
    ),
    given(query.tag, (tag) => hinted(holds("t.tags", tag), hasLabel(tag))),
    given(query.withAgent, (agent) => hinted(holds("t.agents", agent), hasLabel(agent))),
    byFeedback(scope, query, within),
    await byText(scope, query, within),
  );
}

function byFeedback({ projectId }: Scope, { feedback, success }: ListQuery, within: Prisma.Sql) {
  const ofTrace = Prisma.sql`
    FROM "Feedback" f WHERE f."projectId" = ${projectId} AND f."traceId" = t."traceId"`;
  const any = Prisma.sql`EXISTS (SELECT ${ofTrace})`;
  const latest = Prisma.sql`(SELECT f.success ${ofTrace} ORDER BY at DESC, position DESC LIMIT 1)`;
  // Most traces have no feedback, and it is quicker to find that out than to sort none.
  const verdictOr = (otherwise: string) =>
    Prisma.sql`CASE WHEN ${any} THEN ${latest} ELSE ${Prisma.raw(otherwise)} END`;
  const is = (verdict: boolean) => Prisma.raw(`IS ${verdict}`);
  const everJudged = (verdict: boolean) => Prisma.sql`
    SELECT "traceId" FROM "Feedback" WHERE "projectId" = ${projectId} AND success ${is(verdict)}`;
  const checked = (verdict: boolean) => Prisma.sql`
    SELECT "traceId" FROM "AgentTrace" t
    WHERE ${allOf(within, Prisma.sql`success ${is(verdict)}`, verdict ? hasLabel("passed") : undefined)}`;
  const judged = (verdict: boolean) =>
    hinted(
      Prisma.sql`${verdictOr("NULL")} ${is(verdict)}`,
      Prisma.sql`t."traceId" IN (${everJudged(verdict)})`,
    );
  const kinds = {
    positive: judged(true),
    negative: judged(false),
    any: { where: any, lookUp: any },
    none: Prisma.sql`NOT ${any}`,
  };
  return allFilters(
    feedback && kinds[feedback],
    given(success, (verdict) =>
      hinted(
        Prisma.sql`${verdictOr("t.success")} ${is(verdict)}`,
        Prisma.sql`t."traceId" IN (${everJudged(verdict)} UNION ALL ${checked(verdict)})`,
      ),
    ),
  );
}
