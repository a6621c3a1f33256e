import { forgetAtMs, isSettled, type JournalEntry } from "./entry.ts";
import { isNews, merge, tidy } from "./transitions.ts";

/** The one operation on a journal, in a file or on the server. Its parts apply in this order, atomically. */
export interface JournalRequest {
  /** The sender's clock, to which every time in the request is relative. */
  nowMs: number;
  /** New entries, or later versions. */
  put?: JournalEntry[];
  /** A write that is about to be sent. It is recorded unless something stands in its way. */
  begin?: JournalEntry;
  /** Takes the queued entry that has been due longest. */
  claim?: Claim;
  /** Ids whose latest version is wanted. */
  read?: string[];
}

export interface Claim {
  tools: { name: string; version: string; leaseMs: number }[];
  /** The entries whose context the worker holds, or `true` if it can make any. */
  contextFor: string[] | true;
}

export interface JournalReply {
  /** The latest version of each entry that was put or read. */
  entries: JournalEntry[];
  /** What stands in the way of `begin`. */
  blocker?: JournalEntry;
  claimed?: JournalEntry;
}

/** A journal's entries, or at least those that the request in hand can concern. */
export interface EntryTable {
  get(id: string): JournalEntry | undefined;
  /** Must include every entry with this one's key or guard. */
  rivalsOf(entry: JournalEntry): Iterable<JournalEntry>;
  /** Must include the entry that `isClaimable` and has been due longest, if there is one. */
  queued(): Iterable<JournalEntry>;
  set(entry: JournalEntry): void;
}

/** Pure but for `table.set`, so that every process that replays a request gets the same reply. */
export function exchange(table: EntryTable, request: JournalRequest): JournalReply {
  const { nowMs, put = [], begin, claim, read = [] } = request;
  for (const entry of put) {
    const known = table.get(entry.id);
    if (!known) table.set(tidy(entry));
    else if (isNews(entry, known)) table.set(merge(known, entry));
  }

  const blocker = begin && findBlocker(table, begin, nowMs);
  if (begin && !blocker && !table.get(begin.id)) table.set(begin);

  const claimed = claim && takeDue(table, claim, nowMs);
  const ids = [...put.map(({ id }) => id), ...read];
  return { entries: ids.flatMap((id) => table.get(id) ?? []), blocker, claimed };
}

export function hasSameKey(a: JournalEntry, b: JournalEntry): boolean {
  return a.key === b.key && a.tool === b.tool;
}

/** A write that ended within its own call stops guarding at once: to repeat it is a new decision. */
export function holdsGuard(entry: JournalEntry): boolean {
  if (entry.state === "done") return entry.handedOff || entry.round > 0;
  if (entry.resolution === "happened") return true;
  return entry.state === "failed" ? isLeftToPerson(entry) : mayBindRepeats(entry);
}

/** They may make it by hand at any moment. What a rule has refused, the model may still put right. */
function isLeftToPerson({ handedOff, resolution, failure }: JournalEntry): boolean {
  const brokeRule = failure?.mode === "permanent" && failure.forModel !== undefined;
  return handedOff && !resolution && !brokeRule;
}

function guardsAt(entry: JournalEntry, nowMs: number): boolean {
  const { updatedAtMs, guardHoldMs = entry.holdMs } = entry;
  return holdsGuard(entry) && (!isSettled(entry) || nowMs < updatedAtMs + guardHoldMs);
}

function mayBindRepeats({ state, resolution }: JournalEntry): boolean {
  return state === "done" || (state !== "released" && resolution !== "not_happened");
}

export function findBlocker(
  table: EntryTable,
  entry: JournalEntry,
  nowMs: number,
): JournalEntry | undefined {
  const rivals = [...table.rivalsOf(entry)]
    .filter((rival) => rival.id !== entry.id && nowMs < (forgetAtMs(rival) ?? Infinity))
    .sort((a, b) => b.createdAtMs - a.createdAtMs);
  return (
    rivals.find((rival) => hasSameKey(rival, entry) && mayBindRepeats(rival)) ??
    rivals.find(
      (rival) => rival.guard !== undefined && rival.guard === entry.guard && guardsAt(rival, nowMs),
    )
  );
}

export function isClaimable(
  entry: JournalEntry,
  { tools, contextFor }: Claim,
  nowMs: number,
): boolean {
  const { state, retry } = entry;
  if (state !== "queued" || !retry || retry.dueAtMs > nowMs || retry.expiresAtMs <= nowMs)
    return false;
  const hasContext = !retry.needsContext || contextFor === true || contextFor.includes(entry.id);
  return hasContext && tools.some((tool) => isFor(tool, entry));
}

function takeDue(table: EntryTable, claim: Claim, nowMs: number): JournalEntry | undefined {
  const [due] = [...table.queued()]
    .filter((entry) => isClaimable(entry, claim, nowMs))
    .sort((a, b) => (a.retry?.dueAtMs ?? 0) - (b.retry?.dueAtMs ?? 0));
  const leaseMs = due && claim.tools.find((tool) => isFor(tool, due))?.leaseMs;
  if (!due || leaseMs === undefined) return undefined;
  const claimed: JournalEntry = {
    ...due,
    state: "in_flight",
    round: due.round + 1,
    deadlineMs: nowMs + leaseMs,
    updatedAtMs: nowMs,
  };
  table.set(claimed);
  return claimed;
}

function isFor(tool: Claim["tools"][number], entry: JournalEntry): boolean {
  return tool.name === entry.tool && tool.version === entry.toolVersion;
}
