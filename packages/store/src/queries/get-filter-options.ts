import { naturally } from "../charts/order.ts";
import type { Series } from "../generated/client.ts";
import type { FilterOptions } from "../lists/views.ts";
import type { QueryContext } from "./context.ts";

type Label = Exclude<keyof Series, "seriesId" | "projectId">;

export async function getFilterOptions(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
): Promise<FilterOptions> {
  // There is a series for each combination of the two sets, so apart they have far fewer rows.
  const rows = await prisma.$queryRaw<Record<Label, string | null>[]>`
    SELECT agent, environment, release, kind, name, version, strategy
    FROM "Series" WHERE "projectId" = ${await projects.idToRead(project)}
    GROUP BY GROUPING SETS ((agent, environment, release), (kind, name, version, strategy))`;
  const valuesOf = (label: Label, kind: string | null = null) => {
    const values = rows.flatMap((row) => (row.kind === kind && row[label]) || []);
    return [...new Set(values)].sort(naturally);
  };
  return {
    agents: valuesOf("agent"),
    environments: valuesOf("environment"),
    releases: valuesOf("release"),
    tools: valuesOf("name", "call"),
    toolVersions: valuesOf("version", "call"),
    strategies: valuesOf("strategy", "attempt"),
  };
}
