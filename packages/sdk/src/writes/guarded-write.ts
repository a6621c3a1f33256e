import type { Call } from "../chain/call.ts";
import { classify } from "../classify/classify.ts";
import type { Failure } from "../classify/failure.ts";
import { actionFor } from "../contract/contract.ts";
import { draftEntry } from "../contract/draft-entry.ts";
import { currentJournal, writeSettings } from "../journal/current-journal.ts";
import { type JournalEntry, MAX_NAME_CHARS } from "../journal/entry.ts";
import { holdingTime } from "../runtime.ts";
import { type Ending, unsentResult } from "../tool/build-result.ts";
import type { CallRequest } from "../tool/call-request.ts";
import { answerRepeat, sharing } from "./repeat.ts";
import { send, withhold } from "./send.ts";

const UNRECORDED: Failure = {
  mode: "transient",
  type: "journal_unavailable",
  message: "Neither the Belay server nor the disk could record the write, so it was not sent.",
};
const NO_SERVER: Failure = {
  mode: "transient",
  type: "journal_unavailable",
  message: "Writes are strict and the Belay server did not answer, so it was not sent.",
};
const RUN_BLOCKED: Failure = {
  mode: "permanent",
  type: "run_blocked",
  message: "An earlier write in this run has an unknown outcome, so it was not sent.",
  forModel: "An earlier action is unconfirmed, so no further actions can be taken for now.",
};

/** A write that is sent only once its start is on record and nothing like it is in doubt. */
export async function guardedWrite(call: Call, request: CallRequest): Promise<Ending> {
  let entry: JournalEntry;
  try {
    checkKey(request.options.idempotencyKey);
    entry = await holdingTime(draftEntry(call, request));
  } catch (error) {
    return refuse(call, { ...classify(error), mode: "permanent" });
  }

  const writes = request.run?.writes;
  if (writes?.unknown) {
    const { guard, action, handoffId } = writes.unknown;
    if (guard !== entry.guard) return refuse(call, RUN_BLOCKED);
    const failure = { ...RUN_BLOCKED, forModel: undefined };
    return {
      result: {
        ...unsentResult(call, "unknown", failure),
        action,
        handoffId,
        repeat: { sameArguments: true },
      },
    };
  }

  try {
    const ending = await sharing(entry.id, admit(call, entry));
    const { status, action, handoffId } = ending.result;
    ending.result.idempotencyKey ??= entry.key;
    if (writes && status === "unknown")
      writes.unknown ??= { guard: entry.guard, action, handoffId };
    return ending;
  } catch (reason) {
    if (writes && call.mayHaveHappened)
      writes.unknown ??= { guard: entry.guard, action: "handoff", handoffId: entry.id };
    throw reason;
  }
}

async function admit(call: Call, entry: JournalEntry): Promise<Ending> {
  const { policy } = call.chain;
  const admission = await holdingTime(currentJournal().begin(entry, policy.budgetMs / 2));
  if (admission.blocker) {
    // Undefined when the other write turned out never to have been sent.
    const ending = await answerRepeat(call, entry, admission.blocker);
    return ending ?? admit(call, Object.assign(entry, { id: crypto.randomUUID() }));
  }
  if (admission.onServer || (admission.onDisk && !writeSettings().strict)) return send(call, entry);

  if (admission.onDisk) {
    const action = actionFor(policy, "error");
    return withhold(call, entry, NO_SERVER, action === "retry_once" ? "handoff" : action);
  }
  await holdingTime(currentJournal().put({ ...entry, state: "released" }));
  return refuse(call, UNRECORDED);
}

function refuse(call: Call, failure: Failure): Ending {
  return { result: { ...unsentResult(call, "failed", failure), action: "report_gap" } };
}

function checkKey(key: unknown): void {
  if (key === undefined || (typeof key === "string" && key !== "" && key.length <= MAX_NAME_CHARS))
    return;
  throw new TypeError(`idempotencyKey must be text of 1 to ${MAX_NAME_CHARS} characters.`);
}
