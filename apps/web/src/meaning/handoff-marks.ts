import type { HandoffOutcome, HandoffSummary } from "@belay/store/views";
import type { Mark } from "./marks.ts";

export const OUTCOME_MARKS: Record<HandoffOutcome, Mark> = {
  unknown: { kind: "unknown", label: "Outcome unknown" },
  failed: { kind: "failed" },
  succeeded: { kind: "ok", label: "Succeeded late" },
  not_sent: { kind: "cancelled", label: "Not sent" },
};

/** What is known of the call, and anything that a person must not overlook. */
export function outcomeMarks({ outcome, contradicted, supersededAt }: HandoffSummary): Mark[] {
  const marks = [OUTCOME_MARKS[outcome]];
  if (contradicted) marks.push({ kind: "error", label: "Contradicted" });
  if (supersededAt) marks.push({ kind: "caution", label: "Done later" });
  return marks;
}

export function stateMark({ resolution, claimedBy }: HandoffSummary): Mark {
  if (resolution) return { kind: resolution };
  return claimedBy ? { kind: "claimed", label: `Claimed by ${claimedBy}` } : { kind: "open" };
}
