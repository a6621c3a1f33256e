import type { FailureMode, Outcome } from "../conventions.ts";

/** Of the entries in the file and on the wire. */
export const JOURNAL_VERSION = 1;

/** In order of how much they tell: within a round, a later state overrides an earlier one. */
export const ENTRY_STATES = [
  "in_flight",
  "unknown",
  "queued",
  "released",
  "failed",
  "done",
] as const;
/** `released`: it was never sent, or stopped before it could act, so it may be sent again. */
export type EntryState = (typeof ENTRY_STATES)[number];

export const RESOLUTIONS = ["happened", "not_happened", "dismissed"] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

/** Only a write is recorded before it starts. A read or a run is here to be retried or handed off. */
export const ENTRY_KINDS = ["write", "read", "run"] as const;

/** How a write that is done may have ended, apart from `ok`. */
export const LESSER_ANSWERS = ["partial", "empty"] as const;

/** No text in an entry is longer than this, and no name or key longer than `MAX_NAME_CHARS`. */
export const MAX_TEXT_CHARS = 100_000;
export const MAX_NAME_CHARS = 255;
/** The most entries that one request puts, and the most ids that it reads. */
export const MAX_PUT = 20;
export const MAX_READ = 1000;

export const SHORT_HOLD_MS = 86_400_000;
export const LONG_HOLD_MS = 30 * SHORT_HOLD_MS;

/** One write, from just before it is sent until nothing more can come of it. Times are epoch ms. */
export interface JournalEntry {
  /** A UUID. It is also the id of the handoff, so that there can be only one. */
  id: string;
  kind: (typeof ENTRY_KINDS)[number];
  /** For a run, the agent. */
  tool: string;
  toolVersion: string;
  key: string;
  argumentsHash: string;
  /** Equal for writes that are "the same". */
  guard?: string;
  state: EntryState;
  /** How many times a worker has taken it from the queue. */
  round: number;
  /** An earlier round ended unknown, which no later refusal clears. */
  mayHaveHappened: boolean;
  handedOff: boolean;
  createdAtMs: number;
  updatedAtMs: number;
  /** In flight, the end of the lease; queued, the expiry. After it, the entry is handed off. */
  deadlineMs?: number;
  /** How long a settled entry still answers for its key and its guard. */
  holdMs: number;
  /** Set where the guard ends sooner than that. */
  guardHoldMs?: number;
  brief?: Brief;
  /** JSON with its secrets, kept only where a retry may be queued. No person may be shown it. */
  exactArguments?: string;
  retry?: QueuedRetry;
  failure?: { mode: FailureMode; message: string; forModel?: string };
  /** For a repeat to share. `json` is redacted, and absent if it was too large. */
  result?: { servedBy: string; json?: string; status?: (typeof LESSER_ANSWERS)[number] };
  /** Only the server sets it. */
  resolution?: Resolution;
}

/** What a person needs to finish the job. All of it is redacted. */
export interface Brief {
  queue: string;
  /** JSON, unless it was too long and has been cut. */
  arguments: string;
  request?: string;
  /** The run's calls before this one, oldest first. */
  history: { tool: string; arguments: string; outcome: Outcome; result?: string }[];
  agent?: string;
  sessionId?: string;
  userId?: string;
  traceId?: string;
  spanId?: string;
}

export interface QueuedRetry {
  dueAtMs: number;
  expiresAtMs: number;
  /** After an unknown outcome, the only strategy that may be tried. */
  strategy?: string;
  /** The call had a `context`, which is never stored, so a worker must bring one. */
  needsContext: boolean;
}

/** What every entry starts with. */
export function newEntry(nowMs: number) {
  return {
    id: crypto.randomUUID(),
    state: "in_flight",
    round: 0,
    mayHaveHappened: false,
    handedOff: false,
    createdAtMs: nowMs,
    updatedAtMs: nowMs,
    holdMs: SHORT_HOLD_MS,
  } satisfies Partial<JournalEntry>;
}

/** Nothing more is expected of the SDK, a worker or a person. */
export function isSettled({ state, handedOff, resolution }: JournalEntry): boolean {
  if (handedOff) return resolution !== undefined;
  return state === "done" || state === "failed" || state === "released";
}

export function withoutDetails(entry: JournalEntry): JournalEntry {
  return { ...entry, brief: undefined, exactArguments: undefined };
}

/** From when an entry may be deleted. Undefined while it is unsettled. */
export function forgetAtMs(entry: JournalEntry): number | undefined {
  return isSettled(entry) ? entry.updatedAtMs + entry.holdMs : undefined;
}

export function isOutcomeKnown({ state, mayHaveHappened }: JournalEntry): boolean {
  return state === "done" || (!mayHaveHappened && state !== "unknown" && state !== "in_flight");
}
