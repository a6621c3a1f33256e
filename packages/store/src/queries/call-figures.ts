import { latencyOf } from "../rollups/latency.ts";
import { FailureSlot, MetFailureSlot, OutcomeSlot, Slot } from "../rollups/slots.ts";
import type { Totals } from "../rollups/totals.ts";
import type { CallFigures } from "../views.ts";

export const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);

export function callFiguresOf(tally: Totals): CallFigures {
  const calls = tally.get(Slot.count);
  const outcomes = sumsOf(tally, OutcomeSlot);
  const fallbackActivations = tally.get(Slot.fallbackActivations);
  const fallbackServed = tally.get(Slot.fallbackServed);
  return {
    calls,
    outcomes,
    failureRate: ratio(
      outcomes.failed + outcomes.unknown,
      calls - outcomes.invalid - outcomes.cancelled,
    ),
    fallbackActivations,
    fallbackActivationRate: ratio(fallbackActivations, calls),
    fallbackServed,
    fallbackServedRate: ratio(fallbackServed, calls),
    staleCalls: tally.get(Slot.stale),
    completenessReports: tally.get(Slot.completenessReports),
    meanCompleteness: meanCompletenessOf(tally),
    latencyMs: latencyOf(tally),
    attempts: tally.get(Slot.attempts),
    attemptFailures: sumsOf(tally, FailureSlot),
    unclassifiedFailures: tally.get(Slot.unclassifiedFailures),
    callsWithFailure: sumsOf(tally, MetFailureSlot),
  };
}

export function meanCompletenessOf(tally: Totals): number | null {
  return ratio(tally.get(Slot.completenessMillionths), tally.get(Slot.completenessReports) * 1e6);
}

export function sumsOf<Word extends string>(tally: Totals, slots: Record<Word, number>) {
  const sums = { ...slots };
  for (const word in slots) sums[word] = tally.get(slots[word]);
  return sums;
}
