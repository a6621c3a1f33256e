import type { Pool } from "pg";

/** A migrated database of either kind, before Prisma is put on top of it. */
export interface Connection {
  pool: Pool;
  /** Throws DatabaseUnavailableError when the disk is nearly full. */
  ensureRoomToWrite(): void;
  close(): Promise<void>;
}

/** How long work waits for a free connection. */
export const QUEUE_TIMEOUT_MS = 20_000;

/** How long one statement may run. */
export const STATEMENT_TIMEOUT_MS = 60_000;
