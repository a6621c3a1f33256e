import type { Call } from "../chain/call.ts";
import { currentJournal } from "../journal/current-journal.ts";
import type { JournalEntry } from "../journal/entry.ts";
import { holdingTime } from "../runtime.ts";
import type { Ending } from "../tool/build-result.ts";
import type { CallRequest } from "../tool/call-request.ts";
import type { ToolResult } from "../tool/result.ts";
import { guardedWrite } from "../writes/guarded-write.ts";
import { serverWaitMs } from "../writes/repeat.ts";
import { resume } from "../writes/send.ts";
import { actionOf } from "./conclude.ts";
import { draftEntry } from "./draft-entry.ts";
import { pursue } from "./pursue.ts";
import { settle } from "./settle.ts";

/** Runs a call whose failure needs more than a report. Rejects as `call` does. */
export async function callUnderContract(call: Call, request: CallRequest): Promise<Ending> {
  const { effect, contract } = call.chain.policy;
  if (request.queued) return resume(call, request.queued);
  if (effect === "write" && contract.declared) return guardedWrite(call, request);
  return applyContract(call, request);
}

/** For a call with no guard. `first` is how its chain ended, if that has run. */
export async function applyContract(
  call: Call,
  request: CallRequest,
  first?: Ending,
): Promise<Ending> {
  const ending = await pursue(call, { first });
  const { action } = ending.result;
  if (action === "handoff" || action === "queue_retry") {
    const entry = await holdingTime(draftEntry(call, request)).catch(() => undefined);
    const earlier = entry && (await awaitingTheSame(call, entry, ending.result));
    if (earlier) Object.assign(ending.result, actionOf(earlier));
    else if (entry) await settle(call, entry, ending.result, false);
    else ending.result.action = "report_gap";
  }
  return ending;
}

/** An earlier failure of this call that still waits for a person, or for the queue, as this one would. */
async function awaitingTheSame(call: Call, entry: JournalEntry, { status, action }: ToolResult) {
  const isSame = (other: JournalEntry) =>
    other.argumentsHash === entry.argumentsHash &&
    other.mayHaveHappened === (status === "unknown") &&
    actionOf(other).action === action;
  const journal = currentJournal();
  const known = journal.unsettledWithKeyOf(entry).find(isSame);
  if (!known) return undefined;
  // A person may have resolved it since this process last heard.
  const latest = await holdingTime(journal.read(known.id, serverWaitMs(call)));
  return latest && isSame(latest) ? latest : undefined;
}
