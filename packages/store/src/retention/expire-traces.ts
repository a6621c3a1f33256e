import type { Steps } from "../background-job.ts";
import { Prisma } from "../generated/client.ts";
import { UNRESOLVED } from "../handoffs/handoff-rows.ts";
import type { Scope } from "../lists/scope.ts";
import { midnightOf } from "../rollups/tiers.ts";
import { BEFORE_ALL_TRACES, tracesAfter } from "../traces/oldest-first.ts";
import { firstTransaction } from "../write/load.ts";
import { HEX_TRACE_ID, inSet, lockTraces, removeTraces } from "../write/lock-traces.ts";
import { raiseWatermarks, readHorizons } from "./watermarks.ts";

/** A trace goes whole, once its latest span has expired and no unresolved handoff links to it. */
export async function* expireTraces(scope: Scope): Steps {
  for (let after = BEFORE_ALL_TRACES; ; yield) {
    const horizon = (await readHorizons(scope)).traces;
    const isExpired = Prisma.sql`
      "startedAt" < ${midnightOf(horizon)}::timestamp AND "lastDay" < ${horizon}`;
    const traces = firstTransaction(
      await tracesAfter(scope.prisma, scope.projectId, after, isExpired),
    );
    const last = traces.at(-1);
    if (!last) return;
    after = last;

    const needed = await neededByHandoffs(scope, traces);
    const doomed = traces.filter(({ traceId }) => !needed.has(traceId));
    if (doomed.length === 0) continue;
    const watermark = Math.max(...doomed.map(({ lastDay }) => lastDay)) + 1;
    await raiseWatermarks(scope, { traces: watermark });
    await removeBeneath(scope, watermark, doomed);
  }
}

async function neededByHandoffs({ prisma, projectId }: Scope, traces: { traceId: string }[]) {
  const handoffs = await prisma.handoff.findMany({
    where: { projectId, state: UNRESOLVED, traceId: { in: traces.map(({ traceId }) => traceId) } },
    select: { traceId: true },
  });
  return new Set(handoffs.map(({ traceId }) => traceId));
}

function removeBeneath(
  { prisma, projectId }: Scope,
  watermark: number,
  traces: { traceId: string }[],
): Promise<void> {
  return prisma.$transaction(async (tx) => {
    const set = { projectId, traceIds: traces.map(({ traceId }) => traceId) };
    await lockTraces(tx, set);
    // Until the lock, a newer span could still join one of them.
    const still = await tx.$queryRaw<{ traceId: string }[]>`
      SELECT ${HEX_TRACE_ID} FROM "AgentTrace" WHERE ${inSet(set)} AND "lastDay" < ${watermark}`;
    await removeTraces(tx, { projectId, traceIds: still.map(({ traceId }) => traceId) });
  });
}
