/** What people enter holds customers' words too, so it lasts no longer than traces do. */
import type { Steps } from "../background-job.ts";
import { withJournalLock } from "../journal/lock-journal.ts";
import type { Scope } from "../lists/scope.ts";
import { midnightOf } from "../rollups/tiers.ts";
import { HEX_TRACE_ID, inSet } from "../write/lock-traces.ts";
import { readHorizons } from "./watermarks.ts";

const ROWS_PER_STEP = 200;

const horizonOf = async (scope: Scope) => midnightOf((await readHorizons(scope)).traces);

/** Feedback goes with its trace. This is for feedback whose trace never came, or came and went. */
export async function* expireFeedback(scope: Scope): Steps {
  const { prisma, projectId } = scope;
  for (let after = "0".repeat(32); ; yield) {
    const horizon = await horizonOf(scope);
    const old = await prisma.$queryRaw<{ traceId: string }[]>`
      SELECT ${HEX_TRACE_ID} FROM "Feedback" AS f
      WHERE "projectId" = ${projectId} AND f."traceId" > ${after}::uuid
        AND at < ${horizon}::timestamp
        AND NOT EXISTS (
          SELECT FROM "AgentTrace" WHERE "projectId" = ${projectId} AND "traceId" = f."traceId")
      ORDER BY f."traceId" LIMIT ${ROWS_PER_STEP}`;
    const last = old.at(-1);
    if (!last) return;
    after = last.traceId;
    const set = { projectId, traceIds: old.map(({ traceId }) => traceId) };
    await prisma.$executeRaw`
      DELETE FROM "Feedback" WHERE ${inSet(set)} AND at < ${horizon}::timestamp`;
  }
}

/**
 * A resolved handoff expires with the last line of its history. It waits for its journal entry to
 * be forgotten, since news of that entry would open it again.
 */
export async function* expireHandoffs(scope: Scope): Steps {
  const { prisma, projectId } = scope;
  for (let removed = ROWS_PER_STEP; removed === ROWS_PER_STEP; yield) {
    const horizon = await horizonOf(scope);
    removed = await withJournalLock(prisma, projectId, async (tx) => {
      const old = await tx.$queryRaw<{ id: string }[]>`
        SELECT id FROM "Handoff" AS h
        WHERE "projectId" = ${projectId} AND state = 'resolved'
          AND "createdAt" < ${horizon}::timestamp
          AND NOT EXISTS (
            SELECT FROM "HandoffEvent"
            WHERE "projectId" = h."projectId" AND "handoffId" = h.id AND at >= ${horizon}::timestamp)
          AND NOT EXISTS (SELECT FROM "JournalEntry" WHERE "projectId" = h."projectId" AND id = h.id)
        LIMIT ${ROWS_PER_STEP}`;
      if (old.length === 0) return 0;
      const ids = { in: old.map(({ id }) => id) };
      await tx.handoffEvent.deleteMany({ where: { projectId, handoffId: ids } });
      await tx.overdueNotice.deleteMany({ where: { projectId, handoffId: ids } });
      await tx.handoff.deleteMany({ where: { projectId, id: ids } });
      return old.length;
    });
  }
}
