/** The search box: words in the text of a trace, which the query names `t`, or an id. */
import { Prisma } from "../generated/client.ts";
import { TRACE_ID } from "../queries/trace-summary.ts";
import { allOf, containing } from "./conditions.ts";
import { type Filter, hinted } from "./filter.ts";
import type { Scope } from "./scope.ts";
import { NOT_INDEXED } from "./trace-labels.ts";
import type { ListQuery } from "./views.ts";

export const SPAN_ID = /^[0-9a-f]{16}$/i;

export const wordsOf = (text = "") => text.toLowerCase().match(/\S+/g) ?? [];

/** Always true, but it lets the planner use the two partial indexes that share the rows. */
const INDEXED_OR_NOT = Prisma.sql`(t."isIndexed" OR ${NOT_INDEXED})`;

export async function byText(
  scope: Scope,
  { q = "" }: ListQuery,
  within: Prisma.Sql,
): Promise<Filter | undefined> {
  const likes = wordsOf(q).map((word) => Prisma.sql`t."searchText" LIKE ${containing(word)}`);
  const byWords = hinted(allOf(...likes), INDEXED_OR_NOT);
  const traceIds = await tracesNamed(scope, q.trim(), within);
  if (!byWords || traceIds.length === 0) return byWords;
  // A session or user id may look just like a trace id.
  const orNamed = (words = byWords.where) =>
    Prisma.sql`(t."traceId" = ANY(${traceIds}::uuid[]) OR (${words}))`;
  return { where: orNamed(), lookUp: orNamed(byWords.lookUp) };
}

async function tracesNamed({ prisma }: Scope, id: string, within: Prisma.Sql) {
  if (TRACE_ID.test(id)) return [id];
  if (!SPAN_ID.test(id)) return [];
  // A skeleton holds each span's id as its eight bytes.
  const chunks = await prisma.$queryRaw<{ traceId: string }[]>`
    SELECT "traceId" FROM "SpanChunk" JOIN "AgentTrace" t USING ("projectId", "traceId")
    WHERE ${within} AND position(decode(${id}, 'hex') IN skeleton) > 0`;
  return chunks.map(({ traceId }) => traceId);
}
