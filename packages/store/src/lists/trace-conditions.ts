/** Conditions on a trace, which the query names `t`. */
import { isDeepStrictEqual } from "node:util";
import { Prisma } from "../generated/client.ts";
import { TRACE_ID } from "../queries/trace-summary.ts";
import { callConditions } from "./call-conditions.ts";
import {
  allOf,
  type Condition,
  containing,
  equals,
  given,
  holds,
  lasts,
  startsIn,
} from "./conditions.ts";
import { type Scope, seriesIdsOf } from "./scope.ts";
import type { ListQuery } from "./views.ts";

export const SPAN_ID = /^[0-9a-f]{16}$/i;

export const wordsOf = (text = "") => text.toLowerCase().match(/\S+/g) ?? [];

/** Everything that the query asks of a trace and of one of its calls. */
export async function matchingTraces(scope: Scope, query: ListQuery): Promise<Prisma.Sql> {
  const { projectId } = scope;
  const ofCall = callConditions(query, await seriesIdsOf(scope, { version: query.toolVersion }));
  const conditions = allOf(
    startsIn("t", query),
    // The planner has statistics only for a bare column.
    equals(query.agent ? "t.agent" : "coalesce(t.agent, '')", query.agent),
    equals("t.environment", query.environment),
    equals("t.release", query.release),
    equals('t."sessionId"', query.session),
    lasts("t", query),
    await traceConditions(scope, query),
    given(ofCall, (condition) => hasCall(scope, condition)),
  );
  return Prisma.sql`t."projectId" = ${projectId} AND ${conditions}`;
}

/** The commonest conditions on calls, each with the column of a trace that counts those calls. */
const COUNTED = [
  { column: "failedCalls", ofCall: callConditions({ outcome: ["failed", "unknown"] }, undefined) },
  { column: "partialCalls", ofCall: callConditions({ outcome: ["partial"] }, undefined) },
  { column: "fallbackCalls", ofCall: callConditions({ fallback: true }, undefined) },
];

function hasCall({ projectId }: Scope, ofCall: Prisma.Sql): Prisma.Sql {
  const counted = COUNTED.find((one) => isDeepStrictEqual(one.ofCall, ofCall));
  if (counted) return Prisma.raw(`t."${counted.column}" > 0`);
  return Prisma.sql`EXISTS (
    SELECT FROM "ToolCall" c
    WHERE c."projectId" = ${projectId} AND c."traceId" = t."traceId" AND ${ofCall})`;
}

/** What a call has no column for, and takes from its trace. */
export async function traceConditions(scope: Scope, query: ListQuery): Promise<Condition> {
  return allOf(
    given(query.runOutcome, (words) => Prisma.sql`t.outcome = ANY(${words}::text[])`),
    // The text holds the user's id, and has an index.
    given(query.user, (user) => allOf(equals('t."userId"', user), hasWords([user.toLowerCase()]))),
    given(query.failover, (did) =>
      did ? Prisma.sql`t.failovers > 0` : Prisma.sql`t.failovers = 0`,
    ),
    holds("t.tags", query.tag),
    holds("t.agents", query.withAgent),
    await byFeedback(scope, query),
    await byText(scope, query),
  );
}

async function byFeedback(scope: Scope, { feedback, success }: ListQuery): Promise<Condition> {
  const { projectId } = scope;
  const any = Prisma.sql`EXISTS (
    SELECT FROM "Feedback" f WHERE f."projectId" = ${projectId} AND f."traceId" = t."traceId")`;
  const judged = (verdict: boolean) => Prisma.sql`
    SELECT "traceId" FROM (
      SELECT DISTINCT ON ("traceId") "traceId", success FROM "Feedback"
      WHERE "projectId" = ${projectId} ORDER BY "traceId", at DESC, position DESC
    ) latest WHERE success = ${verdict}`;
  const checked = (verdict: boolean) => Prisma.sql`
    SELECT "traceId" FROM "AgentTrace" t
    WHERE "projectId" = ${projectId} AND success IS ${Prisma.raw(`${verdict}`)} AND NOT ${any}`;
  const kinds = {
    positive: () => among(scope, judged(true)),
    negative: () => among(scope, judged(false)),
    any: () => any,
    none: () => Prisma.sql`NOT ${any}`,
  };
  return allOf(
    feedback && (await kinds[feedback]()),
    success === undefined
      ? undefined
      : await among(scope, Prisma.sql`${judged(success)} UNION ALL ${checked(success)}`),
  );
}

const MAX_NAMED_TRACES = 1000;

/** The planner cannot tell when a subquery has few rows, and would read a whole list to find them. */
async function among({ prisma }: Scope, traceIds: Prisma.Sql): Promise<Prisma.Sql> {
  const rows = await prisma.$queryRaw<
    { traceId: string }[]
  >`${traceIds} LIMIT ${MAX_NAMED_TRACES + 1}`;
  return rows.length > MAX_NAMED_TRACES
    ? Prisma.sql`t."traceId" IN (${traceIds})`
    : Prisma.sql`t."traceId" = ANY(${rows.map((row) => row.traceId)}::uuid[])`;
}

function hasWords(words: string[]): Condition {
  const likes = words.map((word) => Prisma.sql`t."searchText" LIKE ${containing(word)}`);
  // Always true, but it lets the planner use the two partial indexes that share the rows.
  return given(
    allOf(...likes),
    (all) => Prisma.sql`${all} AND (t."isIndexed" OR NOT t."isIndexed")`,
  );
}

async function byText(scope: Scope, query: ListQuery): Promise<Condition> {
  const byWords = hasWords(wordsOf(query.q));
  const traceIds = await tracesNamed(scope, query);
  if (traceIds.length === 0) return byWords;
  // A session or user id may look just like a trace id.
  return Prisma.sql`(t."traceId" = ANY(${traceIds}::uuid[]) OR (${byWords}))`;
}

async function tracesNamed({ prisma, projectId }: Scope, { q = "" }: ListQuery) {
  const id = q.trim();
  if (TRACE_ID.test(id)) return [id];
  if (!SPAN_ID.test(id)) return [];
  // A skeleton holds each span's id as its eight bytes.
  const chunks = await prisma.$queryRaw<{ traceId: string }[]>`
    SELECT "traceId" FROM "SpanChunk"
    WHERE "projectId" = ${projectId} AND position(decode(${id}, 'hex') IN skeleton) > 0`;
  return chunks.map(({ traceId }) => traceId);
}
