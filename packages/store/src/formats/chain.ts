/** How a call went through its chain: what its row has no column for, and a replay needs. */
import type { AttemptFact, CallFact } from "@belay/ingest";
import { packAttempt, packSkips, unpackAttempt, unpackSkips } from "./fact-parts.ts";
import { Packer, Unpacker } from "./packing.ts";
import { checkVersion } from "./version.ts";

const VERSION = 1;

export function packChain(call: CallFact, attempts: AttemptFact[]): Uint8Array {
  const out = new Packer(VERSION);
  out.text(call.policy).text(call.toolVersion).flag(call.isWrite);
  packSkips(out, call);
  out.list(attempts, (attempt) => {
    packAttempt(out, attempt);
    out.number(attempt.startUs - call.startUs).number(attempt.durationNs);
  });
  return out.finish();
}

export function unpackChain(bytes: Uint8Array) {
  const from = new Unpacker(bytes);
  checkVersion("chain", from.version, VERSION);
  return {
    policy: from.optionalText(),
    toolVersion: from.text(),
    isWrite: from.flag(),
    skips: unpackSkips(from),
    attempts: from.list(() =>
      Object.assign(unpackAttempt(from), {
        /** From the start of the call. */
        offsetUs: from.number(),
        durationNs: from.number(),
      }),
    ),
  };
}
