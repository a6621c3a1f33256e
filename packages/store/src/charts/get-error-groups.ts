import { OUTCOMES } from "@belay/sdk/conventions";
import { oneOf } from "../formats/words.ts";
import type { QueryContext } from "../queries/context.ts";
import { Tally } from "../rollups/tally.ts";
import { type Columns, selectRows } from "../sql/bulk.ts";
import { int4, text } from "../sql/column-types.ts";
import { callsInScope } from "./calls-in-scope.ts";
import { readTrend } from "./read-trend.ts";
import type { ErrorGroups, ErrorGroupView, TrendQuery } from "./views.ts";

const MAX_GROUPS = 50;
const EXAMPLES = 3;

interface GroupOfTool {
  id: number;
  name: string;
}

interface ExampleRow {
  id: number;
  message: string;
  firstSeenAt: Date;
  traceId: string;
  spanId: string;
  tool: string;
  startedAt: Date;
  outcome: string;
}

const groupColumns: Columns<GroupOfTool> = { id: int4, name: text };

/** The counts come from rollups. Only a few calls of each group are read, by index. */
export async function getErrorGroups(
  context: QueryContext,
  query: TrendQuery,
): Promise<ErrorGroups> {
  const { trends, tallies } = await readTrend(context, query, { kind: "error", by: "name" });
  const tools = [...tallies].map(([name, row]) => ({ name, row, total: Tally.sum(row) }));
  const total = Tally.sum(tools.map((tool) => tool.total));
  const ids = [...total.slots()].sort((a, b) => total.get(b) - total.get(a) || a - b);
  const shown = ids.slice(0, MAX_GROUPS);
  const examples = await readExamples(
    context,
    query,
    shown.flatMap((id) => tools.flatMap(({ name, total }) => (total.get(id) ? { id, name } : []))),
  );

  const groups = shown.flatMap((id): ErrorGroupView | [] => {
    const own = examples.filter((example) => example.id === id);
    if (!own[0]) return [];
    return {
      id,
      message: own[0].message,
      tools: [...new Set(own.map(({ tool }) => tool))].sort(),
      calls: total.get(id),
      firstSeenAt: new Date(Math.min(...own.map((row) => row.firstSeenAt.getTime()))).toISOString(),
      trend: trends.periods.map((_, period) =>
        tools.reduce((sum, { row }) => sum + (row[period]?.get(id) ?? 0), 0),
      ),
      examples: own.slice(0, EXAMPLES).map(({ traceId, spanId, tool, startedAt, outcome }) => ({
        traceId,
        spanId,
        tool,
        startedAt: startedAt.toISOString(),
        outcome: oneOf(OUTCOMES, outcome),
      })),
    };
  });
  return { ...trends, groups, totalGroups: ids.length };
}

async function readExamples(context: QueryContext, query: TrendQuery, groups: GroupOfTool[]) {
  if (groups.length === 0) return [];
  const projectId = await context.projects.idToRead(query.project);
  return context.prisma.$queryRaw<ExampleRow[]>`
    SELECT g.id, earliest.*, latest.* FROM (${selectRows(groupColumns, groups)}) AS g
    CROSS JOIN LATERAL (
      SELECT "errorGroup" AS message, "startedAt" AS "firstSeenAt" FROM "ToolCall"
      WHERE "projectId" = ${projectId} AND "errorGroupId" = g.id AND tool = g.name
      ORDER BY "startedAt" LIMIT 1) AS earliest
    CROSS JOIN LATERAL (
      SELECT replace("traceId"::text, '-', '') AS "traceId", encode("spanId", 'hex') AS "spanId",
        tool, "startedAt", outcome
      FROM "ToolCall"
      WHERE "projectId" = ${projectId} AND "errorGroupId" = g.id AND tool = g.name
        AND ${await callsInScope(context, query)}
      ORDER BY "startedAt" DESC LIMIT ${EXAMPLES}) AS latest
    ORDER BY latest."startedAt" DESC`;
}
