import { Prisma } from "../generated/client.ts";
import type { Scope } from "../lists/scope.ts";
import type { Columns } from "../sql/bulk.ts";
import { int4, text } from "../sql/column-types.ts";
import { firstOfEach } from "../sql/first-of-each.ts";

export interface GroupOfTool {
  id: number;
  tool: string;
}

export const groupColumns: Columns<GroupOfTool & { quota: number }> = {
  id: int4,
  tool: text,
  quota: int4,
};

/** The earliest call that each tool still has of its error group, oldest first. */
export function readFirstErrors({ prisma, projectId }: Scope, groups: GroupOfTool[]) {
  const earliest = firstOfEach({
    columns: groupColumns,
    probes: groups.map((group) => ({ ...group, quota: 1 })),
    rows: Prisma.sql`
      SELECT "errorGroup", "startedAt" FROM "ToolCall"
      WHERE "projectId" = ${projectId} AND "errorGroupId" = p.id AND tool = p.tool
      ORDER BY "startedAt" LIMIT 1`,
    order: Prisma.sql`"startedAt"`,
  });
  return prisma.$queryRaw<(GroupOfTool & { message: string; firstSeenAt: Date })[]>`
    SELECT id, tool, "errorGroup" AS message, "startedAt" AS "firstSeenAt"
    FROM (${earliest}) AS earliest ORDER BY "startedAt"`;
}
