import {
  type EntryTable,
  exchange,
  holdsGuard,
  type JournalEntry,
  type JournalReply,
  type JournalRequest,
  merge,
  resolve,
} from "@belay/sdk/protocol";
import type { Prisma } from "../generated/client.ts";
import { HandoffChanges } from "../handoffs/handoff-changes.ts";
import { isWatching, type StoredEntry, saveEntries } from "./entry-rows.ts";

/** Part of a project's journal, in memory for one transaction, with its handoffs kept in step. */
export class JournalTable {
  readonly #tx: Prisma.TransactionClient;
  readonly #projectId: number;
  readonly #handoffs: HandoffChanges;
  readonly #byId: Map<string, StoredEntry>;
  readonly #changed = new Set<string>();

  /** `incoming` are the entries that will be put. The caller holds the journal's lock. */
  static async open(
    tx: Prisma.TransactionClient,
    projectId: number,
    loaded: StoredEntry[],
    incoming: JournalEntry[] = [],
  ): Promise<JournalTable> {
    const entries = [...loaded.map(({ entry }) => entry), ...incoming];
    const ids = entries.filter(({ handedOff }) => handedOff).map(({ id }) => id);
    return new JournalTable(tx, projectId, loaded, await HandoffChanges.open(tx, projectId, ids));
  }

  private constructor(
    tx: Prisma.TransactionClient,
    projectId: number,
    loaded: StoredEntry[],
    handoffs: HandoffChanges,
  ) {
    this.#tx = tx;
    this.#projectId = projectId;
    this.#handoffs = handoffs;
    this.#byId = new Map(loaded.map((stored) => [stored.entry.id, stored]));
  }

  exchange(request: JournalRequest): JournalReply {
    const skewMs = Date.now() - request.nowMs;
    const table: EntryTable = {
      get: (id) => this.#byId.get(id)?.entry,
      rivalsOf: () => this.#entries(),
      queued: () => this.#entries(),
      set: (entry) => this.set({ entry, skewMs }),
    };
    // A client only repeats a resolution, so its word counts only for an entry that is unknown here.
    const put = request.put?.map((entry) =>
      this.#byId.has(entry.id) ? { ...entry, resolution: undefined } : entry,
    );
    return exchange(table, { ...request, put });
  }

  /** Stores the entry as its handoff, if it has one, requires. */
  set({ entry, skewMs }: StoredEntry): void {
    const isHandedOff = entry.handedOff || this.#handoffs.get(entry.id) !== undefined;
    // What a person has been given is never taken back, and merging takes it out of the queue.
    const next = isHandedOff
      ? this.#withResolution(merge(entry, { ...entry, handedOff: true }), skewMs)
      : { ...entry, resolution: undefined };
    this.#byId.set(entry.id, { entry: next, skewMs });
    this.#changed.add(entry.id);
  }

  async save(): Promise<void> {
    const changed = [...this.#changed].flatMap((id) => this.#byId.get(id) ?? []);
    const superseded = changed.flatMap(({ entry }) => this.#supersededBy(entry));
    await saveEntries(this.#tx, this.#projectId, changed);
    await this.#handoffs.save();
    // They have been told and guard nothing, so further writes need not load them.
    const spent = superseded.filter((entry) => !holdsGuard(entry)).map(({ id }) => id);
    if (spent.length === 0) return;
    await this.#tx.journalEntry.updateMany({
      where: { projectId: this.#projectId, id: { in: spent } },
      data: { guardHash: null },
    });
  }

  #withResolution(entry: JournalEntry, skewMs: number): JournalEntry {
    const resolved = this.#handoffs.follow(entry);
    if (!resolved || resolved.resolution === entry.resolution) return entry;
    // By whichever clock is ahead, so that the guard is held for long enough by both.
    return resolve(entry, resolved.resolution, resolved.atMs - Math.min(0, skewMs));
  }

  /** Tells the handoffs of failed writes that the same write has since succeeded. */
  #supersededBy(success: JournalEntry): JournalEntry[] {
    if (success.state !== "done" || success.guard === undefined) return [];
    const failures = this.#entries().filter(
      (entry) =>
        isWatching(entry) &&
        entry.guard === success.guard &&
        entry.createdAtMs <= success.updatedAtMs,
    );
    for (const failure of failures) this.#handoffs.supersede(failure, success);
    return failures;
  }

  #entries(): JournalEntry[] {
    return Array.from(this.#byId.values(), ({ entry }) => entry);
  }
}
