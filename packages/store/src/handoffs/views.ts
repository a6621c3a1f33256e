import type { FailureMode, Outcome } from "@belay/sdk/conventions";
import type { JournalEntry, Resolution } from "@belay/sdk/protocol";

export const HANDOFF_STATES = ["open", "claimed", "resolved"] as const;
export type HandoffState = (typeof HANDOFF_STATES)[number];

/** What the agent's side knows of the call, whatever a person has decided. */
export const HANDOFF_OUTCOMES = ["unknown", "failed", "succeeded", "not_sent"] as const;
export type HandoffOutcome = (typeof HANDOFF_OUTCOMES)[number];

export const HANDOFF_EVENTS = [
  "opened",
  "claimed",
  "unclaimed",
  "note",
  "resolved",
  "late_result",
  "contradicted",
  "superseded",
] as const;

/** A call that waits for a person or a worker. All of it is redacted. */
export interface PendingCall {
  id: string;
  kind: JournalEntry["kind"];
  /** For a run, the agent. */
  tool: string;
  toolVersion: string;
  queue: string;
  /** Parsed where that loses nothing; else the same as `argumentsText`. */
  arguments: unknown;
  /** JSON as the agent wrote it, unless it was cut. Empty if it was lost with the agent's disk. */
  argumentsText: string;
  key: string;
  /** What the user asked for. */
  request: string | null;
  failure: { mode: FailureMode; message: string } | null;
  agent: string | null;
  sessionId: string | null;
  userId: string | null;
  traceId: string | null;
  spanId: string | null;
  /** When the call was made. */
  createdAt: string;
  outcomeKnown: boolean;
  /** The journal stops repeats of it. False for a read, a run or a tool with no declaration. */
  guarded: boolean;
  /** For how long after a resolution it goes on doing so, unless the write did not happen. */
  holdMs: number;
}

export interface HandoffSummary extends PendingCall {
  state: HandoffState;
  outcome: HandoffOutcome;
  claimedBy: string | null;
  claimedAt: string | null;
  resolution: Resolution | null;
  /** Null on a resolved handoff means Belay itself. */
  resolvedBy: string | null;
  resolvedAt: string | null;
  /** The same write succeeded in a later call, so doing this one by hand may do it twice. */
  supersededAt: string | null;
  /** A result came after the resolution, and says the opposite. */
  contradicted: boolean;
}

export interface HandoffEvent {
  at: string;
  kind: (typeof HANDOFF_EVENTS)[number];
  /** Null for Belay itself. */
  actor: string | null;
  resolution: Resolution | null;
  /** A person's note, or Belay's own sentence. */
  text: string | null;
}

export interface HandoffDetail extends HandoffSummary {
  /** What the agent did and found before this call, oldest first. */
  earlierCalls: { tool: string; arguments: string; outcome: Outcome; result?: string }[];
  /** Oldest first. */
  history: HandoffEvent[];
}

export interface PageQuery {
  project: string;
  limit?: number;
  cursor?: string;
}

export interface HandoffsQuery extends PageQuery {
  /** `unresolved` is open or claimed. */
  state?: HandoffState | "unresolved";
  queue?: string;
  tool?: string;
  traceId?: string;
  /** By `createdAt`. Newest first by default. */
  order?: "newest" | "oldest";
}

export interface HandoffPage {
  handoffs: HandoffSummary[];
  nextCursor: string | null;
}

export interface QueueFigures {
  queue: string;
  open: number;
  claimed: number;
  /** The `createdAt` of its oldest unresolved handoff. */
  oldestAt: string;
}

export interface HandoffQueues {
  /** Those with an unresolved handoff, by name. */
  queues: QueueFigures[];
  queuedRetries: number;
}

export interface QueuedRetryView extends PendingCall {
  dueAt: string;
  /** When it becomes a handoff. */
  expiresAt: string;
  /** How many retries have been made. */
  round: number;
  /** Only a worker that can bring the call's `context` may take it. */
  needsContext: boolean;
}

export interface RetryPage {
  /** Soonest due first. */
  retries: QueuedRetryView[];
  nextCursor: string | null;
}

export interface HandoffKey {
  project: string;
  id: string;
}

export interface HandoffAction extends HandoffKey {
  actor: string;
}

/** An action gives null if there is no such handoff, and rejects with `ConflictError` if it lost a race. */
export interface Handoffs {
  listHandoffs(query: HandoffsQuery): Promise<HandoffPage>;
  getHandoffQueues(query: { project: string }): Promise<HandoffQueues>;
  /** Open or claimed. */
  countUnresolvedHandoffs(query: { project: string }): Promise<number>;
  listRetries(query: PageQuery): Promise<RetryPage>;
  getHandoff(key: HandoffKey): Promise<HandoffDetail | null>;
  claimHandoff(action: HandoffAction): Promise<HandoffDetail | null>;
  /** Anyone may, so that an absent colleague does not hold a job up. */
  unclaimHandoff(action: HandoffAction): Promise<HandoffDetail | null>;
  addHandoffNote(action: HandoffAction & { note: string }): Promise<HandoffDetail | null>;
  resolveHandoff(
    action: HandoffAction & { resolution: Resolution; note?: string },
  ): Promise<HandoffDetail | null>;
}
