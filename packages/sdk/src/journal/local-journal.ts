import type { JournalEntry } from "./entry.ts";
import type { JournalReply } from "./exchange.ts";
import { type LocalRequest, LocalTable } from "./local-table.ts";

/** A journal on this machine. Any method may throw if the disk fails. */
export interface LocalJournal {
  /** Where it is, if on disk. */
  readonly folder?: string;
  /** Atomic among all who share the journal. Entries come back without their details. */
  exchange(request: LocalRequest): JournalReply;
  /** Resolves once every exchange so far would survive a power cut. */
  commit(): Promise<void>;
  /** Up to date, and only to be read. */
  table(): LocalTable;
  /** Puts an entry's brief and exact arguments back. */
  withDetails(entry: JournalEntry): JournalEntry;
}

const PRUNE_EVERY = 1000;

export class MemoryJournal implements LocalJournal {
  #table = new LocalTable();
  #pruneAtSize = PRUNE_EVERY;

  exchange(request: LocalRequest): JournalReply {
    if (this.#table.size >= this.#pruneAtSize) {
      const keepers = this.#table.keepers(request.nowMs);
      this.#table = new LocalTable();
      for (const local of keepers) this.#table.restore(local);
      this.#pruneAtSize = keepers.length + PRUNE_EVERY;
    }
    return this.#table.apply(request);
  }

  async commit(): Promise<void> {}

  table(): LocalTable {
    return this.#table;
  }

  withDetails(entry: JournalEntry): JournalEntry {
    return entry;
  }
}
