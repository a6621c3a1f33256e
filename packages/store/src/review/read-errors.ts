import type { ErrorFacts, Periods } from "@belay/insights";
import { readTallies } from "../rollups/read-tallies.ts";
import { type Columns, selectRows } from "../sql/bulk.ts";
import { int4, text } from "../sql/column-types.ts";
import { inMinutes, type Scope } from "./sums.ts";

const MAX_NEW_GROUPS = 100;

type Group = Pick<ErrorFacts, "id" | "tool" | "count">;
const groupColumns: Columns<Group> = { id: int4, tool: text, count: int4 };

/** Each tool's commonest error group, and those that may be new. One call of each is read. */
export async function readErrors(
  { prisma, projectId }: Scope,
  { before, after, weeks }: Periods,
): Promise<ErrorFacts[]> {
  const since = Math.min(before.from, ...weeks.map(({ from }) => from));
  const ranges = inMinutes([{ from: since, to: after.from }, after]);
  const rows = await readTallies(prisma, { projectId, ranges, kind: "error", by: "name" });
  const earlier = new Map(
    rows.filter(({ range }) => range === 0).map((row) => [row.name, row.tally]),
  );
  const isKnown = ({ id, tool }: Group) => Boolean(earlier.get(tool)?.get(id));
  const commonest: Group[] = [];
  const absentBefore: Group[] = [];
  for (const { name: tool, tally } of rows.filter(({ range }) => range === 1)) {
    const [first, ...others] = [...tally.slots()]
      .map((id) => ({ id, tool, count: tally.get(id) }))
      .sort(mostCallsFirst);
    if (first) commonest.push(first);
    absentBefore.push(...others.filter((group) => !isKnown(group)).slice(0, MAX_NEW_GROUPS));
  }
  const groups = [...commonest, ...absentBefore.sort(mostCallsFirst).slice(0, MAX_NEW_GROUPS)];
  if (groups.length === 0) return [];

  const found = await prisma.$queryRaw<(Group & { message: string; firstSeenAt: Date })[]>`
    SELECT g.*, earliest.* FROM (${selectRows(groupColumns, groups)}) AS g
    CROSS JOIN LATERAL (
      SELECT "errorGroup" AS message, "startedAt" AS "firstSeenAt" FROM "ToolCall"
      WHERE "projectId" = ${projectId} AND "errorGroupId" = g.id AND tool = g.tool
      ORDER BY "startedAt" LIMIT 1) AS earliest`;
  return found
    .map(({ firstSeenAt, ...group }) => ({
      ...group,
      firstSeenAtMs: firstSeenAt.getTime(),
      isKnown: isKnown(group),
    }))
    .sort(mostCallsFirst);
}

const mostCallsFirst = (a: Group, b: Group) => b.count - a.count || a.id - b.id;
