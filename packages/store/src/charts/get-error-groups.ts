import { OUTCOMES } from "@belay/sdk/conventions";
import { oneOf } from "../formats/words.ts";
import { Prisma } from "../generated/client.ts";
import { type Scope, scopeOf } from "../lists/scope.ts";
import type { QueryContext } from "../queries/context.ts";
import { Totals } from "../rollups/totals.ts";
import { firstOfEach } from "../sql/first-of-each.ts";
import { callsInScope } from "./calls-in-scope.ts";
import { commonestOf } from "./commonest.ts";
import { type GroupOfTool, groupColumns, readFirstErrors } from "./first-errors.ts";
import { readTrend } from "./read-trend.ts";
import type { ErrorGroups, ErrorGroupView, TrendQuery } from "./views.ts";

const MAX_GROUPS = 50;
const EXAMPLES = 3;

interface ExampleRow {
  id: number;
  traceId: string;
  spanId: string;
  tool: string;
  startedAt: Date;
  outcome: string;
}

/** The counts come from rollups. Only a few calls of each group are read, by index. */
export async function getErrorGroups(
  context: QueryContext,
  query: TrendQuery,
): Promise<ErrorGroups> {
  const { trends, tallies } = await readTrend(context, query, { kind: "error", by: "name" });
  const tools = [...tallies].map(([name, row]) => ({ name, row }));
  const total = Totals.sum(tools.flatMap(({ row }) => row));
  const shown = commonestOf(total, MAX_GROUPS).map(({ id }) => id);
  const pairs = shown.flatMap((id) =>
    tools.flatMap(({ name, row }) =>
      row.some((period) => period.get(id)) ? { id, tool: name } : [],
    ),
  );
  const scope = await scopeOf(context, query.project);
  const [firsts, examples] = await Promise.all([
    readFirstErrors(scope, pairs),
    readExamples(scope, pairs, await callsInScope(context, query)),
  ]);

  const groups = shown.flatMap((id): ErrorGroupView | [] => {
    const own = examples.filter((example) => example.id === id);
    const earliest = firsts.find((first) => first.id === id);
    if (!earliest || own.length === 0) return [];
    return {
      id,
      message: earliest.message,
      tools: [...new Set(own.map(({ tool }) => tool))].sort(),
      calls: total.get(id),
      firstSeenAt: earliest.firstSeenAt.toISOString(),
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
  return { ...trends, groups, totalGroups: total.slots.length };
}

function readExamples({ prisma, projectId }: Scope, groups: GroupOfTool[], inScope: Prisma.Sql) {
  const latest = firstOfEach({
    columns: groupColumns,
    probes: groups.map((group) => ({ ...group, quota: EXAMPLES })),
    rows: Prisma.sql`
      SELECT "traceId", "spanId", "startedAt", outcome FROM "ToolCall"
      WHERE "projectId" = ${projectId} AND "errorGroupId" = p.id AND tool = p.tool AND ${inScope}
      ORDER BY "startedAt" DESC LIMIT ${EXAMPLES}`,
    order: Prisma.sql`"startedAt" DESC`,
  });
  return prisma.$queryRaw<ExampleRow[]>`
    SELECT id, replace("traceId"::text, '-', '') AS "traceId", encode("spanId", 'hex') AS "spanId",
      tool, "startedAt", outcome
    FROM (${latest}) AS latest ORDER BY "startedAt" DESC`;
}
