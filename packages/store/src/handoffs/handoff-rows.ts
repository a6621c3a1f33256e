import { type JournalEntry, RESOLUTIONS } from "@belay/sdk/protocol";
import { cleanText } from "../formats/text.ts";
import { checkVersion } from "../formats/version.ts";
import { oneOf } from "../formats/words.ts";
import type { Handoff } from "../generated/client.ts";
import {
  type CallContext,
  contextOf,
  earlierCallsOf,
  outcomeOf,
  pendingCallOf,
} from "./call-context.ts";
import { HANDOFF_OUTCOMES, HANDOFF_STATES, type HandoffSummary } from "./views.ts";

const FORMAT = 1;

/** The columns that can be large. A change of state needs neither. */
export const CONTENT = { context: true, earlierCalls: true } as const;
export type HandoffStatus = Omit<Handoff, keyof typeof CONTENT>;

export const UNRESOLVED = { in: ["open", "claimed"] };

export function newHandoff(projectId: number, entry: JournalEntry): Handoff {
  const context = contextOf(entry);
  return {
    projectId,
    id: entry.id,
    createdAt: new Date(context.createdAt),
    claimedAt: null,
    resolvedAt: null,
    supersededAt: null,
    format: FORMAT,
    contradicted: false,
    state: "open",
    outcome: outcomeOf(entry),
    queue: context.queue,
    tool: cleanText(entry.tool),
    traceId: context.traceId,
    claimedBy: null,
    resolution: null,
    resolvedBy: null,
    context: JSON.stringify(context),
    earlierCalls: JSON.stringify(earlierCallsOf(entry)),
  };
}

export function resolutionOf({ resolution }: { resolution: string | null }) {
  return resolution === null ? null : oneOf(RESOLUTIONS, resolution);
}

export function summaryOf(row: Omit<Handoff, "earlierCalls">): HandoffSummary {
  checkVersion("handoff", row.format, FORMAT);
  const context: CallContext = JSON.parse(row.context);
  const outcome = oneOf(HANDOFF_OUTCOMES, row.outcome);
  return {
    ...pendingCallOf(context, outcome),
    state: oneOf(HANDOFF_STATES, row.state),
    outcome,
    claimedBy: row.claimedBy,
    claimedAt: row.claimedAt?.toISOString() ?? null,
    resolution: resolutionOf(row),
    resolvedBy: row.resolvedBy,
    resolvedAt: row.resolvedAt?.toISOString() ?? null,
    supersededAt: row.supersededAt?.toISOString() ?? null,
    contradicted: row.contradicted,
  };
}
