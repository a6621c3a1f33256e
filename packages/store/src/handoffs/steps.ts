/** What can happen to a handoff. Each step is a line of its history and the change that goes with it. */
import type { JournalEntry, Resolution } from "@belay/sdk/protocol";
import { ConflictError } from "../conflict-error.ts";
import { type HandoffStatus, resolutionOf } from "./handoff-rows.ts";
import type { HandoffEvent, HandoffOutcome } from "./views.ts";

export interface Step {
  event: Pick<HandoffEvent, "kind"> & Partial<Pick<HandoffEvent, "resolution" | "text">>;
  change?: Partial<HandoffStatus>;
}

const RESOLVED_AS: Record<Resolution, string> = {
  happened: '"it happened"',
  not_happened: '"it did not happen"',
  dismissed: '"dismissed"',
};

const NEWS: Record<HandoffOutcome, { text: string; settles?: Resolution; denies?: Resolution }> = {
  succeeded: {
    text: "The agent reported late that the call succeeded.",
    settles: "happened",
    denies: "not_happened",
  },
  not_sent: {
    text: "The agent reported late that the call was never sent.",
    settles: "dismissed",
    denies: "happened",
  },
  failed: {
    text: "The agent reported late that the call failed and did nothing.",
    denies: "happened",
  },
  unknown: { text: "The agent tried the call again, and its outcome is unknown." },
};

export function claim(handoff: HandoffStatus, actor: string): Step | undefined {
  refuseIfResolved(handoff);
  if (handoff.claimedBy === actor) return undefined;
  if (handoff.claimedBy !== null) {
    throw new ConflictError(`${handoff.claimedBy} has already claimed this handoff.`);
  }
  return {
    event: { kind: "claimed" },
    change: { state: "claimed", claimedBy: actor, claimedAt: new Date() },
  };
}

export function unclaim(handoff: HandoffStatus): Step | undefined {
  refuseIfResolved(handoff);
  if (handoff.claimedBy === null) return undefined;
  return {
    event: { kind: "unclaimed" },
    change: { state: "open", claimedBy: null, claimedAt: null },
  };
}

export function resolveAs(resolution: Resolution, actor: string | null, text?: string): Step {
  return {
    event: { kind: "resolved", resolution, text },
    change: { state: "resolved", resolution, resolvedBy: actor, resolvedAt: new Date() },
  };
}

export function refuseIfResolved(handoff: HandoffStatus): void {
  const resolution = resolutionOf(handoff);
  if (resolution === null) return;
  throw new ConflictError(
    `${handoff.resolvedBy ?? "Belay"} has already resolved this handoff as ${RESOLVED_AS[resolution]}.`,
  );
}

/** A result that came after the handoff. It never overrules a resolution that stands. */
export function lateResult(handoff: HandoffStatus, outcome: HandoffOutcome): Step {
  const { text, settles, denies } = NEWS[outcome];
  const resolution = resolutionOf(handoff);
  if (resolution === null && settles) {
    const { event, change } = resolveAs(settles, null, text);
    return { event, change: { ...change, outcome } };
  }
  if (resolution !== denies) return { event: { kind: "late_result", text }, change: { outcome } };
  const warning = `It had been resolved as ${RESOLVED_AS[resolution]}, so check the other system.`;
  return {
    event: { kind: "contradicted", text: `${text} ${warning}` },
    change: { outcome, contradicted: true },
  };
}

/** It stays open: only a person can tell a second try from a second job that looks the same. */
export function supersede(failure: JournalEntry, success: JournalEntry): Step {
  const given = failure.argumentsHash === success.argumentsHash ? "the same" : "other";
  const text = `The same write succeeded in a later call, with ${given} arguments. Check before you do this one by hand.`;
  return { event: { kind: "superseded", text }, change: { supersededAt: new Date() } };
}
