import { actionFor, failurePlan, SITUATIONS } from "@belay/sdk/protocol";
import type { Policy } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { documentOf } from "./policies.ts";
import type { ContractsView, ContractView } from "./views.ts";

/** Numeric, so that v10 is later than v9. */
const { compare } = new Intl.Collator("en", { numeric: true });

type Named = { name: string; version: string };
const byNameThenLatest = (a: Named, b: Named) =>
  compare(a.name, b.name) || compare(b.version, a.version);

export async function getContracts(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
): Promise<ContractsView> {
  const projectId = await projects.idToRead(project);
  const [policies, seen] = await Promise.all([
    prisma.$queryRaw<Policy[]>`
      SELECT DISTINCT ON (tool, version) * FROM "Policy" WHERE "projectId" = ${projectId}
      ORDER BY tool, version, "announcedAt" DESC, hash`,
    // The series that takes a day's overflow has "other" for every label, and is no tool.
    prisma.$queryRaw<Named[]>`
      SELECT DISTINCT name, version FROM "Series" WHERE "projectId" = ${projectId} AND kind = 'call'
        AND (name, version) <> ('other', 'other')`,
  ]);
  // A framework's own span for a Belay tool names no version.
  const covered = new Set(
    policies.flatMap(({ tool, version }) => [`${tool}\0${version}`, `${tool}\0`]),
  );
  return {
    contracts: policies.map(contractOf).sort(byNameThenLatest),
    toolsWithoutPolicy: seen
      .filter(({ name, version }) => !covered.has(`${name}\0${version}`))
      .sort(byNameThenLatest),
  };
}

function contractOf(row: Policy): ContractView {
  const document = documentOf(row.document);
  const { policy } = document;
  return {
    ...document,
    hash: row.hash,
    announcedAt: row.announcedAt.toISOString(),
    decisions: SITUATIONS[policy.effect].map((situation) => ({
      situation,
      stated: policy.contract.onFailure[situation] ?? null,
      action: actionFor(policy, situation),
    })),
    decided: failurePlan(policy).decided,
  };
}
