/** What each agent asked of its tools, for its availability. */
import type { Range, ToolUse } from "@belay/insights";
import { z } from "zod";
import { inChainOrder } from "../charts/order.ts";
import type { ContractView } from "../policies/views.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import { FailedAsSlot } from "../rollups/slots.ts";
import type { Tally } from "../rollups/tally.ts";
import { type Columns, selectRows } from "../sql/bulk.ts";
import { int8, text } from "../sql/column-types.ts";
import { triedOf } from "./source.ts";
import { inMinutes, type Scope, settledOf } from "./sums.ts";

const seriesColumns: Columns<{ seriesId: bigint; agent: string }> = { seriesId: int8, agent: text };
const LABELS = z.tuple([z.string(), z.string(), z.string(), z.string()]);

/** By agent. */
export async function readToolUse(
  { prisma, projectId }: Scope,
  period: Range,
  contracts: ContractView[],
): Promise<Map<string, ToolUse[]>> {
  async function read(kind: "call" | "attempt") {
    const by = ["agent" as const, "name" as const, "version" as const, "strategy" as const];
    const rows = await readTallies(prisma, { projectId, ranges: inMinutes([period]), kind, by });
    return rows.map(({ name: labels, tally }) => {
      const [agent, tool, version, name] = LABELS.parse(JSON.parse(labels));
      return { agent, tool, version, name, tally, key: JSON.stringify([agent, tool, version]) };
    });
  }
  const [calls, attempts] = await Promise.all([read("call"), read("attempt")]);
  const chains = new Map<string, typeof attempts>();
  for (const row of attempts) chains.set(row.key, [...(chains.get(row.key) ?? []), row]);

  const uses = new Map<string, ToolUse[]>();
  for (const { agent, tool, version, tally, key } of calls) {
    const tools = uses.get(agent) ?? [];
    uses.set(agent, tools);
    const known = tools.find((use) => use.tool === tool);
    const use = known ?? { tool, settled: 0, failed: 0, primaryFailed: 0 };
    if (!known) tools.push(use);
    const { settled, failed } = settledOf(tally);
    const contract = contracts.find((one) => one.name === tool && one.version === version);
    use.settled += settled;
    use.failed += failed;
    use.primaryFailed += Math.max(failed, primaryFailuresOf(chains.get(key) ?? [], contract));
  }
  return uses;
}

/** A cache in front is not the primary, and a partial answer is still an answer. */
function primaryFailuresOf(chain: { name: string; tally: Tally }[], contract?: ContractView) {
  const name =
    contract?.policy.strategies.find(({ isCache }) => !isCache)?.name ??
    inChainOrder(chain)[0]?.name;
  const primary = chain.find((strategy) => strategy.name === name)?.tally;
  if (!primary) return 0;
  const unserved = Object.values(triedOf(primary).unserved).reduce((a, b) => a + b);
  return unserved - primary.get(FailedAsSlot.partial);
}

/** By agent. Calls do not name their run, so two runs of one agent in one trace count once. */
export async function countRunsWithFailedCall({ prisma, projectId }: Scope, { from, to }: Range) {
  const series = await prisma.series.findMany({
    where: { projectId, kind: "call" },
    select: { seriesId: true, agent: true },
  });
  // Every failed call has trouble, and saying so lets the planner use the index of those. The join
  // is FULL, which cannot be planned as a loop within a loop.
  const rows = await prisma.$queryRaw<{ agent: string | null; runs: number }[]>`
    SELECT agent, count(DISTINCT "traceId")::int AS runs FROM (
      SELECT "seriesId", "traceId" FROM "ToolCall"
      WHERE "projectId" = ${projectId} AND trouble IS NOT NULL AND outcome IN ('failed', 'unknown')
        AND "startedAt" >= ${new Date(from)} AND "startedAt" < ${new Date(to)}) AS failed
    FULL JOIN (${selectRows(seriesColumns, series)}) AS series USING ("seriesId") GROUP BY 1`;
  return new Map(rows.map(({ agent, runs }) => [agent, runs]));
}
