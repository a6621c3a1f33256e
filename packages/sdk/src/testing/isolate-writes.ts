import { isolateJournal } from "../journal/current-journal.ts";
import {
  type Brief,
  isOutcomeKnown,
  type JournalEntry,
  type Resolution,
} from "../journal/entry.ts";
import { Journal } from "../journal/journal.ts";
import { MemoryJournal } from "../journal/local-journal.ts";
import { resolve } from "../journal/transitions.ts";
import { runtime } from "../runtime.ts";

export interface PendingWork extends Partial<Brief> {
  id: string;
  tool: string;
  key: string;
  outcomeKnown: boolean;
  /** Why the last try gave no answer. */
  reason: string | undefined;
}

export interface IsolatedWrites {
  /** Those that no person has resolved, oldest first. */
  readonly handoffs: PendingWork[];
  readonly queued: PendingWork[];
  /** Does what a person does in the inbox. */
  resolve(handoffId: string, resolution: Resolution): void;
  restore(): void;
}

/** Keeps the journal in memory until `restore` is called, so that no test sees another's writes. */
export function isolateWrites(): IsolatedWrites {
  const memory = new MemoryJournal();
  const pending = (wanted: (entry: JournalEntry) => boolean) =>
    memory
      .table()
      .open()
      .flatMap(({ entry }) => (wanted(entry) ? describe(entry) : []));
  return {
    get handoffs() {
      return pending(({ handedOff, resolution }) => handedOff && !resolution);
    },
    get queued() {
      return pending(({ state }) => state === "queued");
    },
    resolve(handoffId, resolution) {
      const entry = memory.table().get(handoffId);
      if (!entry?.handedOff) throw new RangeError(`There is no handoff ${handoffId}.`);
      const nowMs = runtime.clock.now();
      memory.exchange({ nowMs, put: [resolve(entry, resolution, nowMs)] });
    },
    restore: isolateJournal(new Journal(undefined, memory)),
  };
}

function describe(entry: JournalEntry): PendingWork {
  const { id, tool, key, brief, failure } = entry;
  return { id, tool, key, outcomeKnown: isOutcomeKnown(entry), reason: failure?.message, ...brief };
}
