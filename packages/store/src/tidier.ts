import type { Database } from "./database/open-database.ts";
import { DatabaseUnavailableError, guarded } from "./database/unavailable.ts";
import type { PrismaClient } from "./generated/client.ts";
import { compactStep } from "./rollups/compact.ts";
import { indexTextStep } from "./traces/index-text.ts";

/** Long enough for the deltas of many writes to fold together. */
const DELAY_MS = 2000;

/** Compacts rollups and indexes text after writes. Reads are right whether or not it has run. */
export class Tidier {
  readonly #database: Database;
  readonly #isWriterIdle: () => boolean;
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(database: Database, isWriterIdle: () => boolean) {
    this.#database = database;
    this.#isWriterIdle = isWriterIdle;
  }

  schedule(): void {
    if (this.#timer || this.#closed) return;
    this.#timer = setTimeout(() => {
      this.#running = this.#running.then(() => this.#run());
    }, DELAY_MS).unref();
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#running;
  }

  async #run(): Promise<void> {
    this.#timer = undefined;
    try {
      while (await this.#step(compactStep));
      // Indexing gives way to a write, whose end schedules another round.
      while (this.#isWriterIdle() && (await this.#step(indexTextStep)));
    } catch (error) {
      if (error instanceof DatabaseUnavailableError) this.schedule();
      else console.error("Could not compact or index. The next write tries again.", error);
    }
  }

  async #step(step: (prisma: PrismaClient) => Promise<boolean>): Promise<boolean> {
    if (this.#closed) return false;
    this.#database.ensureRoomToWrite();
    return guarded(() => step(this.#database.prisma));
  }
}
