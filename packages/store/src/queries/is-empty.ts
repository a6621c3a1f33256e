import type { QueryContext } from "./context.ts";

/** A deleted trace leaves its series behind, and an expired one a watermark. */
export async function isEmpty({ prisma }: QueryContext): Promise<boolean> {
  if (await prisma.series.findFirst({ select: { seriesId: true } })) return false;
  return (await prisma.project.count({ where: { tracesFromDay: { gt: 0 } } })) === 0;
}
