import type { QueryContext } from "../queries/context.ts";

export interface HandoffBacklog {
  project: string;
  open: number;
  claimed: number;
}

/** The unresolved handoffs of every project, oldest project first. */
export function getHandoffBacklog({ prisma }: QueryContext): Promise<HandoffBacklog[]> {
  return prisma.$queryRaw<HandoffBacklog[]>`
    SELECT p.name AS project,
      count(*) FILTER (WHERE h.state = 'open')::int AS open,
      count(*) FILTER (WHERE h.state = 'claimed')::int AS claimed
    FROM "Project" AS p
    LEFT JOIN "Handoff" AS h ON h."projectId" = p.id AND h.state IN ('open', 'claimed')
    GROUP BY p.id ORDER BY p.id`;
}
