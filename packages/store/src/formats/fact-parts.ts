/** The parts of facts that both a skeleton and a call's chain hold. */
import type { AttemptFact, CallFact } from "@belay/ingest";
import { FAILURE_MODES, OUTCOMES, SKIP_REASONS } from "@belay/sdk/conventions";
import type { Packer, Unpacker } from "./packing.ts";
import { oneOf } from "./words.ts";

export function packVerdict(out: Packer, fact: CallFact | AttemptFact): void {
  out.text(fact.outcome).text(fact.failure).number(fact.completeness);
}

export function unpackVerdict(from: Unpacker) {
  const outcome = oneOf(OUTCOMES, from.text());
  const failure = from.optionalText();
  return {
    outcome,
    failure: failure === undefined ? undefined : oneOf(FAILURE_MODES, failure),
    completeness: from.optionalNumber(),
  };
}

export function packAttempt(out: Packer, fact: AttemptFact): void {
  packVerdict(out, fact);
  out.text(fact.strategy).number(fact.tier).number(fact.attempt).flag(fact.hedge);
  out.number(fact.timeoutMs).number(fact.backoffMs).number(fact.retryAfterMs);
}

export function unpackAttempt(from: Unpacker) {
  return Object.assign(unpackVerdict(from), {
    strategy: from.text(),
    tier: from.number(),
    attempt: from.number(),
    hedge: from.flag(),
    timeoutMs: from.optionalNumber(),
    backoffMs: from.optionalNumber(),
    retryAfterMs: from.optionalNumber(),
  });
}

export function packSkips(out: Packer, { skips }: CallFact): void {
  out.list(skips, (skip) => out.text(skip.strategy).text(skip.reason));
}

export function unpackSkips(from: Unpacker): CallFact["skips"] {
  return from.list(() => ({ strategy: from.text(), reason: oneOf(SKIP_REASONS, from.text()) }));
}
