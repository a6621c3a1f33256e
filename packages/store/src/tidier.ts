import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@belay/log";
import type { Database } from "./database/open-database.ts";
import { DatabaseUnavailableError, guarded } from "./database/unavailable.ts";
import type { PrismaClient } from "./generated/client.ts";
import { compactStep } from "./rollups/compact.ts";
import { indexTextStep } from "./traces/index-text.ts";

/** It waits for a lull, so that a burst goes first and each rollup is rewritten once for all of it. */
const LULL_MS = 2000;
/** But not for long, since reads must add up the deltas that are pending. */
const PATIENCE_MS = 2000;
/** Time for the rest of a page's statements, each of which would otherwise wait out a step. */
const GIVE_WAY_MS = 250;

/** Compacts rollups and indexes text after writes. Reads are right whether or not it has run. */
export class Tidier {
  readonly #database: Database;
  readonly #isWriterIdle: () => boolean;
  #timer: NodeJS.Timeout | undefined;
  #waitingSinceMs = 0;
  #running: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(database: Database, isWriterIdle: () => boolean) {
    this.#database = database;
    this.#isWriterIdle = isWriterIdle;
  }

  schedule(): void {
    if (this.#closed) return;
    if (this.#timer) {
      if (performance.now() - this.#waitingSinceMs < PATIENCE_MS) this.#timer.refresh();
      return;
    }
    this.#waitingSinceMs = performance.now();
    this.#timer = setTimeout(() => {
      this.#running = this.#running.then(() => this.#run());
    }, LULL_MS).unref();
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
      await this.#index();
    } catch (error) {
      if (error instanceof DatabaseUnavailableError) this.schedule();
      else log.error("Could not compact or index. The next write tries again.", { error });
    }
  }

  /** Stops for a write, whose end schedules another round, and pauses for a read. */
  async #index(): Promise<void> {
    while (this.#isWriterIdle() && (await this.#step(indexTextStep))) {
      if (this.#database.isBusy()) await sleep(GIVE_WAY_MS);
      if (this.#timer) return;
    }
  }

  async #step(step: (prisma: PrismaClient) => Promise<boolean>): Promise<boolean> {
    if (this.#closed) return false;
    this.#database.ensureRoomToWrite();
    return guarded(() => step(this.#database.prisma));
  }
}
