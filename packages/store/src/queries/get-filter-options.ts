import type { FilterOptions } from "../lists/views.ts";
import type { QueryContext } from "./context.ts";

export async function getFilterOptions(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
): Promise<FilterOptions> {
  const names = await prisma.$queryRaw<{ list: keyof FilterOptions; name: string }[]>`
    SELECT DISTINCT option.list, option.name FROM "Series" s, LATERAL (VALUES
      ('agents', s.agent), ('environments', s.environment), ('releases', s.release),
      ('tools', CASE WHEN s.kind = 'call' THEN s.name END),
      ('toolVersions', CASE WHEN s.kind = 'call' THEN s.version END),
      ('strategies', CASE WHEN s.kind = 'attempt' THEN s.strategy END)
    ) option (list, name)
    WHERE s."projectId" = ${await projects.idToRead(project)} AND option.name <> ''`;
  const options: FilterOptions = {
    agents: [],
    environments: [],
    releases: [],
    tools: [],
    toolVersions: [],
    strategies: [],
  };
  const { compare } = new Intl.Collator("en", { numeric: true });
  for (const { list, name } of names.sort((a, b) => compare(a.name, b.name)))
    options[list].push(name);
  return options;
}
