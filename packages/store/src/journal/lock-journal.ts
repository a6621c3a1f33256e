import type { Prisma, PrismaClient } from "../generated/client.ts";

/** "belj" in ASCII, to keep clear of other programs' locks in a shared database. */
const NAMESPACE = 0x62656c6a;

/** A transaction in which no other Belay process changes this project's journal or handoffs. */
export function withJournalLock<Result>(
  prisma: PrismaClient,
  projectId: number,
  work: (tx: Prisma.TransactionClient) => Promise<Result>,
): Promise<Result> {
  return prisma.$transaction(async (tx) => {
    // A statement of its own: one that also read would see the rows as they were before its wait.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${NAMESPACE}::int, ${projectId}::int)`;
    return work(tx);
  });
}
