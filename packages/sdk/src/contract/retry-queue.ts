import { ROOT_CONTEXT, context as traceContext } from "@opentelemetry/api";
import { describeError } from "../classify/describe-error.ts";
import type { Action } from "../conventions.ts";
import { currentJournal } from "../journal/current-journal.ts";
import type { JournalEntry, QueuedRetry } from "../journal/entry.ts";
import { holdingTime, runtime } from "../runtime.ts";
import { shared } from "../shared.ts";
import { afterSetback, type Setback } from "./conclude.ts";
import { DEFAULT_QUEUE_RETRY } from "./contract.ts";

export const RETRY = Symbol.for("belay.retry");

/** A tool or an agent whose queued retries a worker can run. */
export interface Retryable {
  readonly name: string;
  readonly version: string;
  readonly [RETRY]: {
    leaseMs: number;
    /** Records the entry's next state itself. If it throws, nothing must have been sent. */
    run(entry: JournalEntry, context: unknown): Promise<{ status: string; action?: Action }>;
  };
}

export interface DrainOptions {
  /** Rebuilds the `context` of a call, which is never stored. Calls that had one wait without it. */
  context?: (retry: {
    tool: string;
    sessionId?: string;
    userId?: string;
    arguments: unknown;
  }) => unknown;
  /** Stops taking new entries. The one in hand is finished. */
  signal?: AbortSignal;
}

export interface Drained {
  /** Also the id of its handoff, if it comes to that. */
  id: string;
  tool: string;
  status: string;
  action: Action | undefined;
}

/** The contexts of the retries that this process queued. */
const contexts = shared(
  "retryContexts",
  () => new Map<string, { context: unknown; expiresAtMs: number }>(),
);

export function expectRetry(id: string, { expiresAtMs }: QueuedRetry, context: unknown): void {
  if (context !== undefined) contexts.set(id, { context, expiresAtMs });
}

/** Runs the queued retries of these tools that are due, one at a time. Each goes to one worker only. */
export async function drain(
  tools: readonly Retryable[],
  options: DrainOptions = {},
): Promise<Drained[]> {
  const journal = currentJournal();
  const drained: Drained[] = [];
  const wanted = tools.map(({ name, version, [RETRY]: { leaseMs } }) => ({
    name,
    version,
    leaseMs,
  }));
  for (const [id, { expiresAtMs }] of contexts)
    if (expiresAtMs <= runtime.clock.now()) contexts.delete(id);

  await holdingTime(journal.deliver());
  while (!options.signal?.aborted) {
    const contextFor = options.context ? true : [...contexts.keys()].slice(0, 1000);
    const entry = await holdingTime(journal.claim({ tools: wanted, contextFor }));
    const tool = tools.find(
      ({ name, version }) => name === entry?.tool && version === entry.toolVersion,
    );
    if (!entry || !tool) break;
    const { status, action } = await apart(() => runClaimed(tool, entry, options));
    drained.push({ id: entry.id, tool: tool.name, status, action });
    await holdingTime(journal.deliver());
  }
  await holdingTime(journal.expire());
  return drained;
}

async function runClaimed(tool: Retryable, entry: JournalEntry, options: DrainOptions) {
  const { sessionId, userId } = entry.brief ?? {};
  const held = contexts.get(entry.id);
  contexts.delete(entry.id);
  try {
    const retry = {
      tool: tool.name,
      sessionId,
      userId,
      arguments: JSON.parse(entry.exactArguments ?? ""),
    };
    return await tool[RETRY].run(entry, held ? held.context : await options.context?.(retry));
  } catch (error) {
    await handOffClaimed(entry, `The retry could not be run: ${describeError(error)}`);
    return { status: entry.mayHaveHappened ? "unknown" : "failed", action: "handoff" as const };
  }
}

/** Gives a person an entry that a worker has taken and cannot finish. */
export async function handOffClaimed(entry: JournalEntry, message: string): Promise<void> {
  const setback: Setback = {
    isUnknown: entry.mayHaveHappened,
    failure: { mode: "permanent", message },
    action: "handoff",
    queueRetry: DEFAULT_QUEUE_RETRY,
    needsContext: false,
  };
  await holdingTime(currentJournal().put(afterSetback(entry, setback, runtime.clock.now())));
}

/** A retry belongs to no run or trace that happens to be active where it is picked up. */
function apart<Result>(work: () => Result): Result {
  return traceContext.with(ROOT_CONTEXT, () => (runtime.runs ? runtime.runs.exit(work) : work()));
}
