import { log } from "@belay/log";
import type { Database } from "../database/open-database.ts";
import { DatabaseUnavailableError, guarded } from "../database/unavailable.ts";
import { lapseStep, projectsOverdue, pruneStep } from "./sweep.ts";

const INTERVAL_MS = 1000;
const PRUNE_INTERVAL_MS = 60_000;
/** The SDK offers its undelivered results every 2 s, and waits up to 3 s for an answer. */
const GRACE_MS = 5000;

/**
 * Lapses and prunes the journal. After any time in which results could not be delivered (a start,
 * an outage, a machine asleep) it waits, so that a write that ended well is not handed off.
 */
export class Sweeper {
  readonly #database: Database;
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> = Promise.resolve();
  #closed = false;
  #lastSweptAtMs = -Infinity;
  #graceEndsAtMs = 0;
  #pruneAtMs = 0;
  #hasReported = false;

  constructor(database: Database) {
    this.#database = database;
  }

  start(): void {
    if (this.#closed) return;
    this.#running = this.sweep().then(() => {
      if (!this.#closed) this.#timer = setTimeout(() => this.start(), INTERVAL_MS).unref();
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#running;
  }

  /** It never rejects. */
  async sweep(): Promise<void> {
    const { prisma } = this.#database;
    try {
      this.#database.ensureRoomToWrite();
      const overdue = await guarded(() => projectsOverdue(prisma, Date.now()));
      const nowMs = Date.now();
      if (nowMs - this.#lastSweptAtMs > GRACE_MS) this.#graceEndsAtMs = nowMs + GRACE_MS;
      if (nowMs >= this.#graceEndsAtMs) {
        for (const projectId of overdue)
          await this.#repeat(() => lapseStep(prisma, projectId, nowMs));
        if (nowMs >= this.#pruneAtMs) {
          await this.#repeat(() => pruneStep(prisma, nowMs));
          this.#pruneAtMs = nowMs + PRUNE_INTERVAL_MS;
        }
      }
      this.#lastSweptAtMs = Date.now();
    } catch (error) {
      this.#lastSweptAtMs = -Infinity;
      this.#report(error);
    }
  }

  /** A fault in one project's entries must not keep the others' from a person. */
  async #repeat(step: () => Promise<boolean>): Promise<void> {
    try {
      while (!this.#closed && (await guarded(step)));
    } catch (error) {
      if (error instanceof DatabaseUnavailableError) throw error;
      this.#report(error);
    }
  }

  #report(error: unknown): void {
    if (error instanceof DatabaseUnavailableError || this.#hasReported) return;
    this.#hasReported = true;
    log.error("Could not sweep the write journal. Belay keeps trying.", { error });
  }
}
