import type { Call } from "../chain/call.ts";
import type { Verdict } from "../chain/verdict.ts";
import type { Failure } from "../classify/failure.ts";
import { afterSuccess } from "../contract/conclude.ts";
import { digest } from "../contract/draft-entry.ts";
import { pursue } from "../contract/pursue.ts";
import { settle, sharedResult } from "../contract/settle.ts";
import type { Action } from "../conventions.ts";
import { currentJournal } from "../journal/current-journal.ts";
import type { JournalEntry } from "../journal/entry.ts";
import { holdingTime, inBackground } from "../runtime.ts";
import { type Ending, unsentResult } from "../tool/build-result.ts";

const ABORTED: Failure = {
  mode: "permanent",
  type: "aborted",
  message: "The caller stopped waiting before the outcome was known.",
};
const CHANGED: Failure = {
  mode: "permanent",
  type: "tool_changed",
  message: "The tool's schema or strategies have changed since the retry was queued.",
};

/** Sends what the journal has on record as in flight, and records how it ends, even if that is late. */
export async function send(call: Call, entry: JournalEntry, onlyTier?: number): Promise<Ending> {
  call.idempotencyKey = entry.key;
  call.mayHaveHappened = entry.mayHaveHappened;
  let announce: (ended: JournalEntry) => void = () => {};
  const recorded = new Promise<JournalEntry>((resolve) => {
    announce = resolve;
  });
  const late = (strategy: string, verdict: Verdict) =>
    inBackground(recorded.then((ended) => recordLate(call, ended, strategy, verdict)));

  let ending: Ending;
  try {
    ending = await pursue(call, { onlyTier, late: entry.kind === "write" ? late : undefined });
  } catch (reason) {
    announce(await recordInterruption(call, entry));
    throw reason;
  }
  announce(await settle(call, entry, ending.result, true));
  return ending;
}

/** Runs a retry that a worker has taken from the queue, provided that it is still the same call. */
export async function resume(call: Call, entry: JournalEntry): Promise<Ending> {
  const pinned = entry.retry?.strategy;
  const tier = call.chain.policy.strategies.findIndex(({ name }) => name === pinned);
  const isSameCall = (await holdingTime(digest(call.input))) === entry.argumentsHash;
  if (isSameCall && (pinned === undefined || tier >= 0))
    return send(call, entry, tier >= 0 ? tier : undefined);
  call.mayHaveHappened = entry.mayHaveHappened;
  return withhold(call, entry, CHANGED, "handoff");
}

/** Ends an entry that is on record without sending it. */
export async function withhold(
  call: Call,
  entry: JournalEntry,
  failure: Failure,
  action: Action,
): Promise<Ending> {
  const result = {
    ...unsentResult(call, call.mayHaveHappened ? "unknown" : "failed", failure),
    action,
  };
  await settle(call, entry, result, true);
  return { result };
}

async function recordInterruption(call: Call, entry: JournalEntry): Promise<JournalEntry> {
  if (call.mayHaveHappened || entry.round > 0) {
    const result = unsentResult(call, call.mayHaveHappened ? "unknown" : "failed", ABORTED);
    return settle(call, entry, { ...result, action: "handoff" }, true);
  }
  const released: JournalEntry = { ...entry, state: "released", updatedAtMs: call.clock.now() };
  await holdingTime(currentJournal().put(released));
  return released;
}

/** A late refusal is proof only if no other attempt could have acted. */
async function recordLate(
  call: Call,
  ended: JournalEntry,
  strategy: string,
  verdict: Verdict,
): Promise<void> {
  const nowMs = call.clock.now();
  const unknowns = call.attempts.filter(({ outcome }) => outcome === "unknown").length;
  if (verdict.answer && ended.state !== "done") {
    await currentJournal().put(
      afterSuccess(ended, sharedResult(strategy, verdict.outcome, verdict.answer.data), nowMs),
    );
  } else if (
    verdict.outcome === "failed" &&
    ended.state === "unknown" &&
    ended.round === 0 &&
    unknowns === 1
  ) {
    await currentJournal().put({
      ...ended,
      state: "failed",
      mayHaveHappened: false,
      updatedAtMs: nowMs,
    });
  }
}
