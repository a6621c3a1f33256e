import type { PrismaClient } from "../generated/client.ts";
import { lock } from "../sql/locks.ts";

const TRACES_PER_STEP = 100;

/**
 * Adds some traces to the indexes of text and labels, and returns whether more may wait. This is the
 * dearest part of storing a trace, so it is kept out of the write, which a trace may go through often.
 */
export function indexTextStep(prisma: PrismaClient): Promise<boolean> {
  return prisma.$transaction(async (tx) => {
    // Two processes would pick the same traces, and index each twice.
    await lock(tx, "textIndex");
    // These rows are locked in no set order, so give way to a writer before it sees a deadlock.
    await tx.$executeRaw`SET LOCAL lock_timeout = '200ms'`;
    // This goes through the table a stretch at a time, so the index grows only at its ends. Within
    // one it skips about, so a row's new version fits where a neighbour's old one was. In the order
    // of the table, every row would move to its end and double its size.
    const indexed = await tx.$executeRaw`
      UPDATE "AgentTrace" SET "isIndexed" = true
      WHERE ("projectId", "traceId") IN (
        SELECT "projectId", "traceId" FROM "AgentTrace" WHERE NOT "isIndexed"
        ORDER BY "projectId", incarnation LIMIT ${TRACES_PER_STEP})`;
    return indexed === TRACES_PER_STEP;
  });
}
