import { forgetAtMs, isSettled, type JournalEntry } from "./entry.ts";
import {
  type EntryTable,
  exchange,
  holdsGuard,
  type JournalReply,
  type JournalRequest,
} from "./exchange.ts";
import { isNews } from "./transitions.ts";

/** A request to a local journal. `learned` is what the server has said, and is taken in first. */
export interface LocalRequest extends JournalRequest {
  learned?: JournalEntry[];
}

export interface LocalEntry {
  entry: JournalEntry;
  /** The server has some version of it. */
  shared: boolean;
  /** The server lacks this version. */
  undelivered: boolean;
}

/** Beyond this many, the oldest settled entries are forgotten early, unless they still guard. */
const MAX_SETTLED = 5000;

/** The entries that one machine knows of, and how much of each the server has been told. */
export class LocalTable implements EntryTable {
  readonly #byId = new Map<string, LocalEntry>();
  readonly #byKeyOrGuard = new Map<string, Set<string>>();
  /** Those that are unsettled or undelivered, which alone need upkeep. */
  readonly #open = new Set<string>();

  apply({ learned = [], ...request }: LocalRequest): JournalReply {
    exchange(this, { nowMs: request.nowMs, put: learned });
    for (const version of learned) {
      const entry = this.get(version.id) ?? version;
      this.restore({ entry, shared: true, undelivered: isNews(entry, version) });
    }
    return exchange(this, request);
  }

  get size(): number {
    return this.#byId.size;
  }

  get(id: string): JournalEntry | undefined {
    return this.#byId.get(id)?.entry;
  }

  set(entry: JournalEntry): void {
    this.restore({ entry, shared: this.#byId.get(entry.id)?.shared ?? false, undelivered: true });
  }

  restore(local: LocalEntry): void {
    const { entry } = local;
    this.#byId.set(entry.id, local);
    if (local.undelivered || !isSettled(entry)) this.#open.add(entry.id);
    else this.#open.delete(entry.id);
    for (const name of namesOf(entry)) {
      this.#byKeyOrGuard.set(name, (this.#byKeyOrGuard.get(name) ?? new Set()).add(entry.id));
    }
    // A repeated write would otherwise look through all of its finished predecessors.
    if (entry.guard && !holdsGuard(entry)) this.#byKeyOrGuard.get(entry.guard)?.delete(entry.id);
  }

  rivalsOf(entry: JournalEntry): JournalEntry[] {
    const ids = new Set(
      namesOf(entry).flatMap((name) => [...(this.#byKeyOrGuard.get(name) ?? [])]),
    );
    return [...ids].flatMap((id) => this.get(id) ?? []);
  }

  /** What the server knows of is the server's to give out. */
  queued(): JournalEntry[] {
    return this.open().flatMap(({ entry, shared }) =>
      entry.state === "queued" && !shared ? entry : [],
    );
  }

  open(): LocalEntry[] {
    return [...this.#open].flatMap((id) => this.#byId.get(id) ?? []);
  }

  /** What is worth keeping. An unsettled entry always is. */
  keepers(nowMs: number): LocalEntry[] {
    const live = [...this.#byId.values()].filter(
      ({ entry }) => nowMs < (forgetAtMs(entry) ?? Infinity),
    );
    const spare = live.filter(({ entry }) => isSettled(entry) && !holdsGuard(entry));
    const dropped = new Set(spare.slice(0, -MAX_SETTLED));
    return live.filter((local) => !dropped.has(local));
  }
}

function namesOf({ tool, key, guard }: JournalEntry): string[] {
  return [JSON.stringify([tool, key]), ...(guard ? [guard] : [])];
}
