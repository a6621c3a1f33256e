import type { RunScope } from "../agent/run-scope.ts";
import type { JournalEntry } from "../journal/entry.ts";

export interface CallOptions<Context = unknown> {
  signal?: AbortSignal;
  /** The run's, by default. */
  sessionId?: string;
  /** The id that the model gave this call. With it, a call that is delivered twice runs once. */
  callId?: string;
  /** Names the model turn that made the call, in a loop with no `step`. Models reuse ids across turns. */
  turn?: string;
  /** For a write. Calls with one key run once and share the result. Made for you by default. */
  idempotencyKey?: string;
  /** Handed to each strategy and recorded nowhere: the place for a tenant or credentials. */
  context?: Context;
}

/** Who is calling, and with what. */
export interface CallRequest {
  options: CallOptions;
  run: RunScope | undefined;
  /** The arguments before the schema saw them. */
  given: unknown;
  /** Set when a worker has taken the call from the retry queue. */
  queued: JournalEntry | undefined;
}
