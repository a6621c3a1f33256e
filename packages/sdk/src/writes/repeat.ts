import type { Call } from "../chain/call.ts";
import type { Failure } from "../classify/failure.ts";
import { actionOf } from "../contract/conclude.ts";
import { currentJournal } from "../journal/current-journal.ts";
import { isOutcomeKnown, type JournalEntry } from "../journal/entry.ts";
import { hasSameKey } from "../journal/exchange.ts";
import { SERVER_DEADLINE_MS } from "../journal/server-journal.ts";
import { isPlainJson } from "../json.ts";
import { holdingTime } from "../runtime.ts";
import { shared } from "../shared.ts";
import { sleep } from "../sleep.ts";
import { alreadyDoneResult, type Ending, unsentResult } from "../tool/build-result.ts";
import type { ToolResult } from "../tool/result.ts";
import { TIMED_OUT, within } from "../within.ts";

const POLL_MS = 100;
const KEY_REUSED: Failure = {
  mode: "permanent",
  type: "idempotency_key_reused",
  message: "This idempotency key has already been used with other arguments.",
};

/** This process's writes in flight, by entry. A repeat gets their real data, not the journal's copy. */
const inProgress = shared(
  "writesInProgress",
  () => new Map<string, Promise<ToolResult | undefined>>(),
);

export function sharing(id: string, write: Promise<Ending>): Promise<Ending> {
  inProgress.set(
    id,
    write.then(
      ({ result }) => result,
      () => undefined,
    ),
  );
  return write.finally(() => inProgress.delete(id));
}

/** Tells a write that was not sent what became of the one before it, waiting for that if it can. */
export async function answerRepeat(
  call: Call,
  entry: JournalEntry,
  blocker: JournalEntry,
): Promise<Ending | undefined> {
  const sameKey = hasSameKey(blocker, entry);
  // Two files, say, have the same JSON and so the same hash.
  const sameArguments =
    blocker.argumentsHash === entry.argumentsHash && (sameKey || isPlainJson(call.input));
  if (sameKey && !sameArguments)
    return { result: { ...unsentResult(call, "failed", KEY_REUSED), action: "report_gap" } };

  const { clock, signal } = call;
  const repeat = { sameArguments };
  const own = sameArguments ? inProgress.get(blocker.id) : undefined;
  const result = own && (await within(own, clock, leftMs(call), signal));
  if (result && result !== TIMED_OUT) {
    return {
      result: { ...result, attempts: [], skipped: [], traceId: call.trace?.traceId, repeat },
    };
  }

  let first = blocker;
  while (sameArguments && isRunning(first, clock.now()) && leftMs(call) > POLL_MS) {
    await sleep(POLL_MS, signal);
    first = (await holdingTime(currentJournal().read(first.id, serverWaitMs(call)))) ?? first;
  }
  if (first.state === "released" && !first.resolution) return undefined;
  return { result: { ...resultOf(call, first), idempotencyKey: first.key, repeat } };
}

function leftMs({ startedAtMs, chain, clock }: Call): number {
  return startedAtMs + chain.policy.budgetMs - clock.monotonic();
}

/** How long a call can wait for the server to say what became of an entry. */
export function serverWaitMs(call: Call): number {
  return Math.max(1, Math.min(SERVER_DEADLINE_MS, leftMs(call)));
}

function isRunning({ state, deadlineMs = 0 }: JournalEntry, nowMs: number): boolean {
  return state === "in_flight" && nowMs < deadlineMs;
}

function resultOf(call: Call, first: JournalEntry): ToolResult {
  if (first.state === "done" || first.resolution === "happened")
    return alreadyDoneResult(call, first.result);
  const failure: Failure = {
    mode: "transient",
    message: "The same write is in flight, or its process has stopped.",
    ...first.failure,
    type: "repeat",
  };
  const result = unsentResult(call, isOutcomeKnown(first) ? "failed" : "unknown", failure);
  if (isRunning(first, call.clock.now())) return result;
  // A lease that has run out becomes a handoff under the entry's id, if it has not already.
  return {
    ...result,
    ...actionOf({ ...first, handedOff: first.handedOff || first.state === "in_flight" }),
  };
}
