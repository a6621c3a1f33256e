import { lapse } from "@belay/sdk/protocol";
import type { PrismaClient } from "../generated/client.ts";
import { JournalTable } from "./journal-table.ts";
import { loadOverdue } from "./load-entries.ts";
import { withJournalLock } from "./lock-journal.ts";

/** Small steps, since writes wait for the same lock and, when embedded, the same session. */
const LAPSES_PER_STEP = 50;
const PRUNED_PER_STEP = 1000;

export async function projectsOverdue(prisma: PrismaClient, nowMs: number): Promise<number[]> {
  const rows = await prisma.$queryRaw<{ projectId: number }[]>`
    SELECT DISTINCT "projectId" FROM "JournalEntry" WHERE "lapsesAtMs" <= ${nowMs}`;
  return rows.map(({ projectId }) => projectId);
}

/** Hands off entries whose lease or queue time has run out. True if there may be more. */
export function lapseStep(
  prisma: PrismaClient,
  projectId: number,
  nowMs: number,
): Promise<boolean> {
  return withJournalLock(prisma, projectId, async (tx) => {
    const overdue = await loadOverdue(tx, projectId, nowMs, LAPSES_PER_STEP);
    const table = await JournalTable.open(tx, projectId, overdue);
    for (const { entry, skewMs } of overdue)
      table.set({ entry: lapse(entry, nowMs - skewMs), skewMs });
    await table.save();
    return overdue.length === LAPSES_PER_STEP;
  });
}

/** Deletes settled entries that have been held for long enough. True if there may be more. */
export async function pruneStep(prisma: PrismaClient, nowMs: number): Promise<boolean> {
  const deleted = await prisma.$executeRaw`
    DELETE FROM "JournalEntry" WHERE ("projectId", id) IN (
      SELECT "projectId", id FROM "JournalEntry" WHERE "forgetAtMs" <= ${nowMs}
      ORDER BY "forgetAtMs" LIMIT ${PRUNED_PER_STEP} FOR UPDATE SKIP LOCKED)`;
  return deleted === PRUNED_PER_STEP;
}
