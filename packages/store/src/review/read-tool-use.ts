/** What each agent asked of its tools, for its availability. */
import type { Range, ToolUse } from "@belay/insights";
import { inChainOrder } from "../charts/order.ts";
import type { ContractView } from "../policies/views.ts";
import { FailedAsSlot } from "../rollups/slots.ts";
import type { Totals } from "../rollups/totals.ts";
import { type Columns, selectRows } from "../sql/bulk.ts";
import { int8, text } from "../sql/column-types.ts";
import type { Usage, Used } from "./read-usage.ts";
import { triedOf } from "./source.ts";
import { type Scope, settledOf } from "./sums.ts";

const seriesColumns: Columns<{ seriesId: bigint; agent: string }> = { seriesId: int8, agent: text };

const keyOf = ({ agent, tool, version }: Used) => JSON.stringify([agent, tool, version]);

/** By agent. */
export function toolUseOf(
  { calls, attempts }: Usage,
  contracts: ContractView[],
): Map<string, ToolUse[]> {
  const chains = new Map<string, { name: string; tally: Totals }[]>();
  for (const row of attempts.filter(({ isAfter }) => isAfter)) {
    chains.set(keyOf(row), [...(chains.get(keyOf(row)) ?? []), { ...row, name: row.strategy }]);
  }

  const uses = new Map<string, ToolUse[]>();
  for (const row of calls) {
    const { agent, tool, version, tally } = row;
    const tools = uses.get(agent) ?? [];
    uses.set(agent, tools);
    const known = tools.find((use) => use.tool === tool);
    const use = known ?? { tool, settled: 0, failed: 0, primaryFailed: 0 };
    if (!known) tools.push(use);
    const { settled, failed } = settledOf(tally);
    const contract = contracts.find((one) => one.name === tool && one.version === version);
    use.settled += settled;
    use.failed += failed;
    use.primaryFailed += Math.max(
      failed,
      primaryFailuresOf(chains.get(keyOf(row)) ?? [], contract),
    );
  }
  return uses;
}

/** A cache in front is not the primary, and a partial answer is still an answer. */
function primaryFailuresOf(chain: { name: string; tally: Totals }[], contract?: ContractView) {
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
  // The join is FULL, which cannot be planned as a loop within a loop.
  const rows = await prisma.$queryRaw<{ agent: string | null; runs: number }[]>`
    SELECT agent, count(DISTINCT "traceId")::int AS runs FROM (
      SELECT "seriesId", "traceId" FROM "ToolCall"
      WHERE "projectId" = ${projectId} AND outcome IN ('failed', 'unknown')
        AND "startedAt" >= ${new Date(from)} AND "startedAt" < ${new Date(to)}) AS failed
    FULL JOIN (${selectRows(seriesColumns, series)}) AS series USING ("seriesId") GROUP BY 1`;
  return new Map(rows.map(({ agent, runs }) => [agent, runs]));
}
