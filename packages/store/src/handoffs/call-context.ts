import { type Brief, DEFAULT_QUEUE, isOutcomeKnown, type JournalEntry } from "@belay/sdk/protocol";
import { redactText } from "@belay/sdk/redaction";
import { cleanText } from "../formats/text.ts";
import type { HandoffOutcome, PendingCall } from "./views.ts";

/** What never changes about a call. Stored as JSON, which can hold any text. */
export type CallContext = Omit<PendingCall, "arguments" | "outcomeKnown">;

/** An agent that lost its files can still say that a write is in doubt. */
const LOST_BRIEF: Brief = { queue: DEFAULT_QUEUE, arguments: "", history: [] };

const redacted = (text: string | undefined) => (text === undefined ? null : redactText(text));

/** All that a person may see of an entry. It is redacted again, since any client can send one. */
export function contextOf(entry: JournalEntry): CallContext {
  const { id, kind, tool, toolVersion, failure, brief = LOST_BRIEF } = entry;
  return {
    id,
    kind,
    tool,
    toolVersion,
    queue: cleanText(brief.queue) || DEFAULT_QUEUE,
    argumentsText: redactText(brief.arguments),
    key: redactText(entry.key),
    request: redacted(brief.request),
    failure: failure ? { mode: failure.mode, message: redactText(failure.message) } : null,
    agent: redacted(brief.agent),
    sessionId: redacted(brief.sessionId),
    userId: redacted(brief.userId),
    traceId: brief.traceId ?? null,
    spanId: brief.spanId ?? null,
    createdAt: notInFuture(entry.createdAtMs).toISOString(),
    guarded: entry.guard !== undefined,
    holdMs: entry.guardHoldMs ?? entry.holdMs,
  };
}

export function earlierCallsOf({ brief = LOST_BRIEF }: JournalEntry): Brief["history"] {
  return brief.history.map((call) => ({
    tool: call.tool,
    outcome: call.outcome,
    arguments: redactText(call.arguments),
    result: redacted(call.result) ?? undefined,
  }));
}

export function outcomeOf(entry: JournalEntry): HandoffOutcome {
  if (!isOutcomeKnown(entry)) return "unknown";
  if (entry.state === "done") return "succeeded";
  return entry.state === "released" ? "not_sent" : "failed";
}

export function pendingCallOf(context: CallContext, outcome: HandoffOutcome): PendingCall {
  return {
    ...context,
    arguments: parsed(context.argumentsText),
    outcomeKnown: outcome !== "unknown",
  };
}

export function notInFuture(ms: number): Date {
  return new Date(Math.min(ms, Date.now()));
}

/** Stays text where parsing would round a long id, which a person might then copy. */
function parsed(json: string): unknown {
  let isExact = true;
  try {
    const value: unknown = JSON.parse(json, (_key, part: unknown) => {
      if (typeof part === "number" && Math.abs(part) > Number.MAX_SAFE_INTEGER) isExact = false;
      return part;
    });
    return isExact ? value : json;
  } catch {
    return json;
  }
}
