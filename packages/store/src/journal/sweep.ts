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

/** Deletes one project's settled entries that have been held for long enough. False if none had any. */
export async function pruneStep(prisma: PrismaClient, nowMs: number): Promise<boolean> {
  const oldest = await prisma.journalEntry.findFirst({
    where: { forgetAtMs: { lte: nowMs } },
    orderBy: { forgetAtMs: "asc" },
    select: { projectId: true },
  });
  if (!oldest) return false;
  // Citus can lock the rows that it selects only within one project.
  const deleted = await prisma.$executeRaw`
    DELETE FROM "JournalEntry" WHERE "projectId" = ${oldest.projectId} AND id = ANY(ARRAY(
      SELECT id FROM "JournalEntry"
      WHERE "projectId" = ${oldest.projectId} AND "forgetAtMs" <= ${nowMs}
      ORDER BY "forgetAtMs" LIMIT ${PRUNED_PER_STEP} FOR UPDATE SKIP LOCKED))`;
  return deleted > 0;
}
