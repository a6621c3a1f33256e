import type { Call } from "../chain/call.ts";
import type { Outcome } from "../conventions.ts";
import { currentJournal } from "../journal/current-journal.ts";
import { type JournalEntry, LESSER_ANSWERS } from "../journal/entry.ts";
import { toJsonText } from "../json.ts";
import { holdingTime } from "../runtime.ts";
import type { ToolResult } from "../tool/result.ts";
import { clip } from "./brief.ts";
import { actionOf, afterSetback, afterSuccess } from "./conclude.ts";
import { expectRetry } from "./retry-queue.ts";

const MAX_RESULT_CHARS = 4000;

/**
 * Records how a call ended, and writes on its result what was done about it. `isRecorded` says that
 * the entry's start is on record, so that it will reach a person even if this record does not.
 */
export async function settle(
  call: Call,
  entry: JournalEntry,
  result: ToolResult,
  isRecorded: boolean,
): Promise<JournalEntry> {
  const { chain, clock, context, attempts } = call;
  if (result.status !== "failed" && result.status !== "unknown") {
    const done = afterSuccess(
      entry,
      sharedResult(
        result.servedBy ?? "",
        result.status,
        "data" in result ? result.data : undefined,
      ),
      clock.now(),
    );
    await holdingTime(currentJournal().put(done));
    return done;
  }

  const isUnknown = result.status === "unknown";
  const ended = afterSetback(
    entry,
    {
      isUnknown,
      failure: result.failure,
      action: result.action,
      queueRetry: chain.policy.contract.queueRetry,
      strategy: attempts.find(({ outcome }) => isUnknown && outcome === "unknown")?.strategy,
      needsContext: context !== undefined,
    },
    clock.now(),
  );
  const isKept = await holdingTime(currentJournal().put(ended));
  if (ended.retry) expectRetry(ended.id, ended.retry, context);
  // The model must not promise the user a handoff that this process could take with it.
  Object.assign(result, isKept || isRecorded ? actionOf(ended) : { action: "report_gap" });
  return ended;
}

export function sharedResult(
  servedBy: string,
  outcome: Outcome,
  data: unknown,
): JournalEntry["result"] {
  const status = LESSER_ANSWERS.find((lesser) => lesser === outcome);
  try {
    const json = data === undefined ? undefined : clip(toJsonText(data), MAX_RESULT_CHARS);
    // Throws if it was cut, or if the user's redactor broke it.
    if (json) JSON.parse(json);
    return { servedBy, status, json };
  } catch {
    return { servedBy, status };
  }
}
