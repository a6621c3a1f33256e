import type { Action } from "../conventions.ts";
import { closingNote } from "./notes.ts";
import type { CallRecord, StopReason } from "./result.ts";
import type { Run, Stop } from "./run.ts";

export interface Escalation {
  action: Action;
  handoffId?: string;
}

export const STOP_CAUSES: Record<StopReason, string> = {
  steps: "the limit on steps was reached",
  tool_calls: "the limit on tool calls was reached",
  tokens: "the limit on tokens was reached",
  time: "time ran out",
  no_progress: "no progress was being made",
  needs_input: "more information or permission is needed",
  models_down: "the model failed to answer",
  content_filter: "the model declined to answer",
  unfinished_reply: "the model's reply broke off",
  aborted: "the request was cancelled",
};

/** After these, a model would only fail again, or nobody is listening. */
const BEYOND_A_MODEL: StopReason[] = [
  "models_down",
  "content_filter",
  "unfinished_reply",
  "aborted",
];

/** Tells the user where things stand: in the model's words if it can be asked, else in plain facts. */
export async function sumUp(
  run: Run,
  { reason }: Stop,
  escalation: Escalation,
): Promise<{ text: string; by: "model" | "code" }> {
  const account = accountOf(reason, run.state.calls);
  const facts = `${account}\n${wayOn(reason, escalation)}`;
  const mayAsk = run.meter.mayClose && !run.aborted && !BEYOND_A_MODEL.includes(reason);
  const text = mayAsk ? await askToSumUp(run, facts) : undefined;
  if (!text) {
    run.emit(facts, run.state.steps + 1);
    return { text: facts, by: "code" };
  }
  // A model may leave out or garble a reference, and the user must not ask again.
  const promise = escalation.action === "report_gap" ? "" : `\n\n${wayOn(reason, escalation)}`;
  if (promise) run.emit(promise, run.state.steps);
  return { text: text + promise, by: "model" };
}

async function askToSumUp(run: Run, facts: string): Promise<string | undefined> {
  try {
    const { reply } = await run.step(() => run.ask("none", closingNote(facts)));
    const isWhole = reply?.finishReason === "stop" && reply.toolCalls.length === 0;
    return isWhole && reply.text.trim() ? reply.text : undefined;
  } catch (error) {
    if (run.aborted) return undefined;
    throw error;
  }
}

/** It names tools and outcomes only, and so holds nothing that the user may not see. */
export function accountOf(reason: StopReason, calls: readonly CallRecord[]): string {
  return [`I could not finish, because ${STOP_CAUSES[reason]}.`, ...deedsOf(calls)].join("\n");
}

export function deedsOf(calls: readonly CallRecord[]): string[] {
  const groups = new Map<string, Map<string, number>>();
  for (const call of calls) {
    const heading = headingOf(call);
    const label = call.handoffId
      ? `${call.tool} (with a person, reference ${call.handoffId})`
      : call.tool;
    const counts = groups.get(heading) ?? new Map<string, number>();
    groups.set(heading, counts.set(label, (counts.get(label) ?? 0) + 1));
  }
  const lines = [...groups].map(([heading, counts]) => {
    const labels = [...counts].map(([label, count]) =>
      count > 1 ? `${label} (${count} times)` : label,
    );
    return `${heading}: ${labels.join(", ")}.`;
  });
  const mayHaveActed = calls.some(
    ({ effect, status }) =>
      effect === "write" && !["failed", "invalid", "cancelled"].includes(status),
  );
  if (!mayHaveActed) lines.push("Nothing was changed.");
  return lines;
}

function headingOf({ effect, status, action }: CallRecord): string {
  const isWrite = effect === "write";
  if (status === "unknown") return "Unconfirmed, and may or may not have happened";
  if (action === "queue_retry") return "Queued to be tried again";
  if (status === "ok" || status === "empty") return isWrite ? "Done" : "Looked up";
  if (status === "partial") return isWrite ? "Done in part" : "Looked up in part";
  if (status === "failed") return isWrite ? "Failed" : "Could not be checked";
  return "Not run";
}

function wayOn(reason: StopReason, { action, handoffId }: Escalation): string {
  if (action === "handoff")
    return `A person will take over, with reference ${handoffId}. You need not ask again.`;
  if (action === "queue_retry")
    return "Your request is queued and will be tried again automatically. You need not ask again.";
  if (reason === "needs_input") return "To go on, give me the missing details or access.";
  if (reason === "content_filter" || reason === "no_progress")
    return "To go on, try putting the request another way.";
  return "To go on, ask me to continue.";
}
