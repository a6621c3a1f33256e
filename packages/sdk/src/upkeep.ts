import { systemClock } from "./clock.ts";
import { drain, type Retryable } from "./contract/retry-queue.ts";
import { currentJournal, isJournalIsolated } from "./journal/current-journal.ts";
import { node } from "./node-builtins.ts";
import { runtime } from "./runtime.ts";
import { sendOutbox } from "./server/outbox.ts";
import { shared } from "./shared.ts";

const INTERVAL_MS = 2000;
const ROUNDS_BETWEEN_REFRESHES = 15;
const MAX_DRAINS = 4;

interface Upkeep {
  timer?: ReturnType<typeof setTimeout>;
  rounds: number;
  drains: number;
  usesJournal: boolean;
  /** By name and version. */
  retryables: Map<string, Retryable>;
}

const upkeep = shared<Upkeep>("upkeep", () => ({
  rounds: 0,
  drains: 0,
  usesJournal: false,
  retryables: new Map(),
}));

/** Has this process look after the journal from now on, and run these retries when they are due. */
export function tendJournal(retryable?: Retryable): void {
  upkeep.usesJournal = true;
  if (retryable)
    upkeep.retryables.set(JSON.stringify([retryable.name, retryable.version]), retryable);
  startUpkeep();
}

/** It never keeps a process alive. Without Node there is no such timer, and `drain` does its work. */
export function startUpkeep(): void {
  if (!node || upkeep.timer) return;
  const timer = setTimeout(async () => {
    await round().catch(() => {});
    if (upkeep.timer !== timer) return;
    upkeep.timer = undefined;
    startUpkeep();
  }, INTERVAL_MS).unref();
  upkeep.timer = timer;
}

export function stopUpkeep(): void {
  clearTimeout(upkeep.timer);
  upkeep.timer = undefined;
}

/** Sends the server what is waiting for it: handoffs, policies and feedback. It never rejects. */
export async function deliverPending(): Promise<void> {
  await Promise.allSettled([
    sendOutbox(),
    (async () => upkeep.usesJournal && currentJournal().deliver())(),
  ]);
}

export function usesJournal(): boolean {
  return upkeep.usesJournal;
}

async function round(): Promise<void> {
  await deliverPending();
  // A test decides for itself when retries run.
  if (!upkeep.usesJournal || runtime.clock !== systemClock || isJournalIsolated()) return;
  if (upkeep.rounds++ % ROUNDS_BETWEEN_REFRESHES === 0) await currentJournal().refresh();
  if (upkeep.drains >= MAX_DRAINS) return;
  upkeep.drains++;
  // Not awaited: a queued run can take minutes, and must hold up neither handoffs nor other retries.
  drain([...upkeep.retryables.values()])
    .catch(() => {})
    .finally(() => upkeep.drains--);
}
