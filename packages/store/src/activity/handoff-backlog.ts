import type { QueryContext } from "../queries/context.ts";

export interface HandoffBacklog {
  project: string;
  open: number;
  claimed: number;
}

/** The unresolved handoffs of every project, oldest project first. */
export async function getHandoffBacklog({ prisma }: QueryContext): Promise<HandoffBacklog[]> {
  // Two queries, since Citus keeps these tables on different nodes.
  const [projects, groups] = await Promise.all([
    prisma.project.findMany({ select: { id: true, name: true }, orderBy: { id: "asc" } }),
    prisma.handoff.groupBy({
      by: ["projectId", "state"],
      where: { state: { in: ["open", "claimed"] } },
      _count: true,
    }),
  ]);
  const counts = new Map(
    groups.map((group) => [`${group.projectId} ${group.state}`, group._count]),
  );
  return projects.map(({ id, name }) => ({
    project: name,
    open: counts.get(`${id} open`) ?? 0,
    claimed: counts.get(`${id} claimed`) ?? 0,
  }));
}
