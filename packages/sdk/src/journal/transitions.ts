import {
  ENTRY_STATES,
  isOutcomeKnown,
  isSettled,
  type JournalEntry,
  type Resolution,
} from "./entry.ts";

/**
 * Joins two versions of one entry. Each may have moved on without the other (the server lets a lease
 * lapse while its owner, cut off, learns the result), and either order gives the same entry.
 */
export function merge(a: JournalEntry, b: JournalEntry): JournalEntry {
  const [behind, ahead] = compare(a, b) >= 0 ? [b, a] : [a, b];
  // A queue entry that lapsed in one place may have been claimed in time in another.
  const handedOff =
    ahead.handedOff || (behind.handedOff && (behind.round >= ahead.round || !!behind.resolution));
  const merged: JournalEntry = {
    ...ahead,
    brief: ahead.brief ?? behind.brief,
    exactArguments: ahead.exactArguments ?? behind.exactArguments,
    resolution: a.resolution ?? b.resolution,
    handedOff,
    updatedAtMs: Math.max(a.updatedAtMs, b.updatedAtMs),
  };
  // Once a person has it, no worker may send it too.
  return tidy(handedOff && merged.state === "queued" ? lapse(merged, merged.updatedAtMs) : merged);
}

/** Hands off an entry whose lease or queue time has run out. */
export function lapse(entry: JournalEntry, nowMs: number): JournalEntry {
  const wasRunning = entry.state === "in_flight";
  const isUnknown = entry.kind !== "read" && !isOutcomeKnown(entry);
  const message = wasRunning
    ? "The process stopped, or lost touch, before it recorded the result."
    : `It was not retried with success in time. ${entry.failure?.message ?? ""}`.trimEnd();
  return tidy({
    ...entry,
    state: isUnknown ? "unknown" : "failed",
    handedOff: true,
    failure: { mode: wasRunning ? "timeout" : (entry.failure?.mode ?? "timeout"), message },
    updatedAtMs: nowMs,
  });
}

export function resolve(entry: JournalEntry, resolution: Resolution, nowMs: number): JournalEntry {
  return tidy({ ...entry, resolution, updatedAtMs: Math.max(nowMs, entry.updatedAtMs) });
}

/** Whether `entry` tells anything that `known` does not. */
export function isNews(entry: JournalEntry, known: JournalEntry): boolean {
  const merged = merge(known, entry);
  return (
    merged.state !== known.state ||
    merged.round !== known.round ||
    merged.handedOff !== known.handedOff ||
    merged.resolution !== known.resolution
  );
}

/** Proof that it happened outranks everything. */
function compare(a: JournalEntry, b: JournalEntry): number {
  return (
    Number(a.state === "done") - Number(b.state === "done") ||
    a.round - b.round ||
    rank(a) - rank(b)
  );
}

function rank({ state, handedOff }: JournalEntry): number {
  return 2 * ENTRY_STATES.indexOf(state) + Number(handedOff);
}

/** Arguments leave the journal as soon as nobody needs them. */
export function tidy(entry: JournalEntry): JournalEntry {
  const isLive = entry.state === "in_flight" || entry.state === "queued";
  return {
    ...entry,
    deadlineMs: isLive ? entry.deadlineMs : undefined,
    exactArguments: isLive ? entry.exactArguments : undefined,
    retry: isLive ? entry.retry : undefined,
    brief: isSettled(entry) ? undefined : entry.brief,
  };
}
