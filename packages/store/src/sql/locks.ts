import type { Prisma } from "../generated/client.ts";

/** "bela" in ASCII, to keep clear of other programs' locks in a shared database. */
const NAMESPACE = 0x62656c61;
const KEYS = { seriesAdmission: 1, compaction: 2, textIndex: 3, users: 10 };

/** Waits for a lock that all Belay processes share, and holds it until the transaction ends. */
export async function lock(tx: Prisma.TransactionClient, name: keyof typeof KEYS): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${NAMESPACE}::int, ${KEYS[name]}::int)`;
}
