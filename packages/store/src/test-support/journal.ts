import { randomUUID } from "node:crypto";
import type { JournalEntry } from "@belay/sdk/protocol";
import type { useTestStore } from "./test-store.ts";

export const LEASE_MS = 600_000;
export const HOLD_MS = 86_400_000;
export const CLAIM = {
  tools: [{ name: "refund", version: "1", leaseMs: LEASE_MS }],
  contextFor: [],
};

/** A write as it begins. Its key and guard are its own. */
export function inFlight(changes: Partial<JournalEntry> = {}, nowMs = Date.now()): JournalEntry {
  return {
    id: randomUUID(),
    kind: "write",
    tool: "refund",
    toolVersion: "1",
    key: randomUUID(),
    argumentsHash: "a1",
    guard: randomUUID(),
    state: "in_flight",
    round: 0,
    mayHaveHappened: false,
    handedOff: false,
    createdAtMs: nowMs,
    updatedAtMs: nowMs,
    deadlineMs: nowMs + LEASE_MS,
    holdMs: HOLD_MS,
    brief: { queue: "payments", arguments: '{"order":7}', history: [] },
    exactArguments: '{"order":7,"pin":"exact-only"}',
    ...changes,
  };
}

export function unknown(changes: Partial<JournalEntry> = {}): JournalEntry {
  const failure = { mode: "timeout", message: "No answer." } as const;
  return inFlight({
    state: "unknown",
    mayHaveHappened: true,
    handedOff: true,
    failure,
    ...changes,
  });
}

/** Due at `nowMs`. */
export function queued(changes: Partial<JournalEntry> = {}, nowMs = Date.now()): JournalEntry {
  const retry = { dueAtMs: nowMs, expiresAtMs: nowMs + LEASE_MS, needsContext: false };
  return inFlight({ state: "queued", retry, ...changes }, nowMs);
}

export function journalOf(t: ReturnType<typeof useTestStore>) {
  const send = (parts: object, store = t.store) =>
    store.exchangeJournal(t.project, { nowMs: Date.now(), ...parts });
  return {
    send,
    put: (...put: JournalEntry[]) => send({ put }),
    read: async ({ id }: JournalEntry) => (await send({ read: [id] })).entries[0],
    /** What stands in the way of the same write under a new key. */
    blockerOf: async ({ guard }: JournalEntry) =>
      (await send({ begin: inFlight({ guard }) })).blocker,
    handoff: ({ id }: JournalEntry) => t.store.getHandoff({ project: t.project, id }),
  };
}
