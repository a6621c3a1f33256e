import type { Call } from "../chain/call.ts";
import { holdingTime } from "../runtime.ts";
import type { Ending } from "../tool/build-result.ts";
import type { CallRequest } from "../tool/call-request.ts";
import { guardedWrite } from "../writes/guarded-write.ts";
import { resume } from "../writes/send.ts";
import { draftEntry } from "./draft-entry.ts";
import { pursue } from "./pursue.ts";
import { settle } from "./settle.ts";

/** Runs a call whose failure needs more than a report. Rejects as `call` does. */
export async function callUnderContract(call: Call, request: CallRequest): Promise<Ending> {
  const { effect, contract } = call.chain.policy;
  if (request.queued) return resume(call, request.queued);
  if (effect === "write" && contract.declared) return guardedWrite(call, request);

  const ending = await pursue(call);
  const { action } = ending.result;
  if (action === "handoff" || action === "queue_retry") {
    const entry = await holdingTime(draftEntry(call, request)).catch(() => undefined);
    if (entry) await settle(call, entry, ending.result, false);
    else ending.result.action = "report_gap";
  }
  return ending;
}
