import type { ErrorFacts, Periods } from "@belay/insights";
import { type Counted, commonestOf } from "../charts/commonest.ts";
import { readFirstErrors } from "../charts/first-errors.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import { inMinutes, type Scope } from "./sums.ts";

const MAX_NEW_GROUPS = 100;

type Group = Pick<ErrorFacts, "id" | "tool" | "count">;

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
  const isKnown = ({ id, tool }: Omit<Group, "count">) => Boolean(earlier.get(tool)?.get(id));
  const commonest: Group[] = [];
  const absentBefore: Group[] = [];
  for (const { name: tool, tally } of rows.filter(({ range }) => range === 1)) {
    const ofTool = ({ id, count }: Counted) => ({ id, tool, count });
    const [first] = commonestOf(tally, 1);
    if (first) commonest.push(ofTool(first));
    const mayBeNew = (id: number) => id !== first?.id && !isKnown({ id, tool });
    absentBefore.push(...commonestOf(tally, MAX_NEW_GROUPS, mayBeNew).map(ofTool));
  }
  const groups = [...commonest, ...absentBefore.sort(mostCallsFirst).slice(0, MAX_NEW_GROUPS)];
  if (groups.length === 0) return [];

  const found = await readFirstErrors({ prisma, projectId }, groups);
  return groups
    .flatMap((group) => {
      const first = found.find(({ id, tool }) => id === group.id && tool === group.tool);
      if (!first) return [];
      const { message, firstSeenAt } = first;
      return { ...group, message, firstSeenAtMs: firstSeenAt.getTime(), isKnown: isKnown(group) };
    })
    .sort(mostCallsFirst);
}

const mostCallsFirst = (a: Group, b: Group) => b.count - a.count || a.id - b.id;
