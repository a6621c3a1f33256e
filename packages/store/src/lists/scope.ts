import { cleanText } from "../formats/text.ts";
import type { PrismaClient, Series } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";

export interface Scope {
  prisma: PrismaClient;
  projectId: number;
}

export async function scopeOf({ prisma, projects }: QueryContext, project: string): Promise<Scope> {
  return { prisma, projectId: await projects.idToRead(project) };
}

type Labels = Partial<Pick<Series, "agent" | "environment" | "release" | "version">>;

/**
 * The series of calls that have these labels, or undefined if none is given. It is read apart,
 * because series and calls are not distributed alike.
 */
export async function seriesIdsOf({ prisma, projectId }: Scope, labels: Labels) {
  const wanted = Object.entries(labels).flatMap(([name, value]) =>
    value === undefined ? [] : [{ [name]: cleanText(value) }],
  );
  if (wanted.length === 0) return undefined;
  const series = await prisma.series.findMany({
    where: { projectId, kind: "call", AND: wanted },
    select: { seriesId: true },
  });
  return series.map(({ seriesId }) => seriesId);
}
