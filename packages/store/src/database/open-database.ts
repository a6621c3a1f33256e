import { hash } from "node:crypto";
import { embeddedSnapshots } from "../backup/embedded-snapshot.ts";
import { openServerSnapshot } from "../backup/server-snapshot.ts";
import type { Snapshot } from "../backup/snapshot.ts";
import { PrismaClient } from "../generated/client.ts";
import { QUEUE_TIMEOUT_MS, STATEMENT_TIMEOUT_MS } from "./connection.ts";
import { connectEmbedded } from "./embedded/connect-embedded.ts";
import { BorrowingAdapter, hasLentBytes } from "./lent-bytes.ts";
import { connectPostgres } from "./postgres/connect-postgres.ts";

/** A PostgreSQL server, or the directory of the embedded database. */
export type DatabaseLocation = { url: string } | { dataDir: string };

export interface Database {
  /**
   * The embedded database has one session. Inside a transaction, use only the transaction's own
   * client, rethrow every SQL error, and finish soon.
   */
  prisma: PrismaClient;
  /** Throws DatabaseUnavailableError when the disk is nearly full. Call it before adding data. */
  ensureRoomToWrite(): void;
  /** Whether every session is taken. */
  isBusy(): boolean;
  openSnapshot(): Promise<Snapshot>;
  close(): Promise<void>;
}

/** Opens the database, and applies the migrations that it lacks. */
export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  const connection = await ("url" in location
    ? connectPostgres(location.url)
    : connectEmbedded(location.dataDir));

  const prisma = new PrismaClient({
    adapter: new BorrowingAdapter(connection.pool, {
      // Bulk writes are planned once. Not on a server, which may be behind a pooler that forgets.
      statementNameGenerator: (query) =>
        "dataDir" in location && hasLentBytes(query) ? hash("sha1", query.sql) : "",
    }),
    errorFormat: "minimal",
    // Longer than the limits of the pool and the database, which fail with a more exact cause.
    transactionOptions: { maxWait: 2 * QUEUE_TIMEOUT_MS, timeout: 2 * STATEMENT_TIMEOUT_MS },
  });

  return {
    prisma,
    ensureRoomToWrite: connection.ensureRoomToWrite,
    isBusy: () => connection.pool.idleCount === 0,
    openSnapshot:
      "url" in location
        ? () => openServerSnapshot(connection.pool)
        : embeddedSnapshots(connection.pool),
    async close() {
      await prisma.$disconnect();
      await connection.close();
    },
  };
}
