import { statfsSync } from "node:fs";
import { DatabaseUnavailableError } from "../unavailable.ts";

/** Room for the log between two checkpoints, and then to recover, read and delete. */
const RESERVE_MIB = 512;
/** The rest of the reserve must be free on the disk itself. */
const MOST_REUSABLE_MIB = 256;

/**
 * PostgreSQL panics when it cannot write its log, so writes stop well before that. It keeps the
 * space of deleted rows for new ones, so that counts as room, or deleting would never make any.
 */
export class DiskRoom {
  readonly #dataDir: string;
  /** As last measured. If it has been used up since, the disk shrinks until it is measured again. */
  reusableMib = 0;

  constructor(dataDir: string) {
    this.#dataDir = dataDir;
  }

  get isShort(): boolean {
    return this.#freeMib() + Math.min(this.reusableMib, MOST_REUSABLE_MIB) < RESERVE_MIB;
  }

  ensure(): void {
    if (!this.isShort) return;
    throw new DatabaseUnavailableError(
      `The disk of the data directory is nearly full: ${this.#freeMib()} MiB are free, and Belay stores nothing new below ${RESERVE_MIB} MiB. Free some space, or set a retention period.`,
    );
  }

  #freeMib(): number {
    const { bavail, bsize } = statfsSync(this.#dataDir);
    return Math.floor((bavail * bsize) / 2 ** 20);
  }
}
