import type { Database } from "../database/open-database.ts";
import { DatabaseUnavailableError, guarded } from "../database/unavailable.ts";
import { compactStep } from "./compact.ts";

/** Long enough for the deltas of many writes to fold together. */
const DELAY_MS = 2000;

/** Compacts in the background after writes. Reads are right whether or not it has run. */
export class Compactor {
  readonly #database: Database;
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(database: Database) {
    this.#database = database;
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
      for (let more = true; more && !this.#closed; ) {
        this.#database.ensureRoomToWrite();
        more = await guarded(() => compactStep(this.#database.prisma));
      }
    } catch (error) {
      if (error instanceof DatabaseUnavailableError) this.schedule();
      else console.error("Could not compact the rollups. The next write tries again.", error);
    }
  }
}
