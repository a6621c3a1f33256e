import { withRun } from "../agent/run-scope.ts";
import { parseArgumentText } from "../arguments/parse-text.ts";
import { describeError } from "../classify/describe-error.ts";
import { digest } from "../contract/draft-entry.ts";
import type { Effect, Outcome } from "../conventions.ts";
import type { ToolCall } from "../model/messages.ts";
import { toModelText } from "../model-output/to-model-output.ts";
import { writeUnknownWording } from "../model-output/wording.ts";
import { onAbort } from "../on-abort.ts";
import { holdingTime, runtime } from "../runtime.ts";
import { warnOnce } from "../server/send-json.ts";
import type { ToolResult } from "../tool/result.ts";
import { RUN_STOPPED, UNREADABLE_RESULT } from "./notes.ts";
import type { CallRecord } from "./result.ts";
import type { Run, Stop } from "./run.ts";

export interface Answered extends Pick<CallRecord, "status" | "action" | "handoffId"> {
  call: ToolCall;
  /** For the model. */
  text: string;
  result?: ToolResult;
}

/**
 * Runs a turn's calls: neighbouring reads together, and each write alone in its place, so that a
 * read sees the writes asked for before it. Every call gets an answer, run or not.
 */
export async function runCalls(
  run: Run,
  calls: readonly ToolCall[],
): Promise<{ answers: Answered[]; stop: Stop | undefined }> {
  const answers: Answered[] = [];
  let isOverBudget = false;
  const mustStop = (): Stop | undefined => {
    if (run.aborted) return run.aborted;
    if (run.scope.outcome === "needs_input") return { reason: "needs_input" };
    if (isOverBudget) return { reason: "tool_calls" };
    return run.meter.isOutOfTime ? { reason: "time" } : undefined;
  };

  for (const batch of batchesOf(run, calls)) {
    const isStopped = mustStop() !== undefined;
    const allowed = batch.filter(() => !isStopped && run.meter.takeToolCall());
    isOverBudget ||= !isStopped && allowed.length < batch.length;
    const [first] = allowed;
    if (first && effectOf(run, first) === "write") answers.push(await write(run, first));
    else if (first) answers.push(...(await readAll(run, allowed)));
    answers.push(...batch.slice(allowed.length).map((call) => unrun(call, RUN_STOPPED)));
  }
  record(run, answers);
  return { answers, stop: mustStop() };
}

export function refuseCalls(run: Run, calls: readonly ToolCall[], why: string): void {
  record(
    run,
    calls.map((call) => unrun(call, why)),
  );
}

/** The arguments as a value, so that spacing and the order of keys make no difference. */
export function argumentsOf(call: ToolCall): unknown {
  const parsed = parseArgumentText(call.arguments);
  return parsed.problem ? call.arguments : parsed.value;
}

function batchesOf(run: Run, calls: readonly ToolCall[]): ToolCall[][] {
  const batches: ToolCall[][] = [];
  let reads: ToolCall[] | undefined;
  for (const call of calls) {
    const isRead = effectOf(run, call) === "read";
    if (isRead && reads) reads.push(call);
    else {
      batches.push([call]);
      reads = isRead ? batches.at(-1) : undefined;
    }
  }
  return batches;
}

async function readAll(run: Run, calls: readonly ToolCall[]): Promise<Answered[]> {
  const reading = new AbortController();
  const giveUp = () => reading.abort();
  const cancelTimer = runtime.clock.setTimer(giveUp, run.meter.workMsLeft);
  const unwatch = onAbort(run.signal, giveUp);
  const read = (call: ToolCall) =>
    invoke(run, call, reading.signal).catch((error: unknown) => {
      if (reading.signal.aborted) return unrun(call, RUN_STOPPED);
      giveUp();
      throw error;
    });
  try {
    return await Promise.all(calls.map(read));
  } finally {
    cancelTimer();
    unwatch();
  }
}

/**
 * Its key says "the nth time that this run makes this write". A step or a call id would not do: a
 * state that is resumed twice meets a model that asks in other steps, under other ids. The time
 * budget does not interrupt it, since that would only make its outcome unknown.
 */
async function write(run: Run, call: ToolCall): Promise<Answered> {
  const { runId, writeCounts } = run.state;
  const identity = await holdingTime(digest([runId, call.name, argumentsOf(call)]));
  const number = (writeCounts[identity] ?? 0) + 1;
  if (run.aborted) return unrun(call, RUN_STOPPED);
  const { writes } = run.scope;
  const wasBlocked = writes.unknown !== undefined;
  try {
    const key = `${identity}-${number}`;
    const answer = await invoke(run, call, run.signal, key);
    if (answer.result && hasUsed(answer.result, key)) writeCounts[identity] = number;
    return answer;
  } catch (error) {
    if (!run.aborted) throw error;
    const isJournaled = toolOf(run, call)?.policy.contract.declared;
    if (isJournaled && (wasBlocked || !writes.unknown)) return unrun(call, RUN_STOPPED);
    const text = toText("unknown", writeUnknownWording({ tool: call.name }));
    const { action, handoffId } = (isJournaled && writes.unknown) || {};
    return { call, status: "unknown", text, action, handoffId };
  }
}

/** Were a write that left no record counted, a second resume would find its key free and send it. */
function hasUsed({ idempotencyKey, failure }: ToolResult, key: string): boolean {
  return idempotencyKey === key && failure?.type !== "journal_unavailable";
}

async function invoke(
  run: Run,
  call: ToolCall,
  signal: AbortSignal,
  idempotencyKey?: string,
): Promise<Answered> {
  const options = { signal, idempotencyKey, callId: call.id, context: run.options.context };
  const result = await withRun(run.scope, () =>
    run.registry.callJson(call.name, call.arguments, options),
  );
  const { status, action, handoffId } = result;
  return { call, status, action, handoffId, result, text: textOf(result) };
}

/** A result that cannot be written as JSON must not cost the run its record of the call. */
function textOf(result: ToolResult): string {
  try {
    return toModelText(result);
  } catch (error) {
    warnOnce(`the model cannot be shown the result of ${result.tool}: ${describeError(error)}`);
    return toText(result.status, UNREADABLE_RESULT);
  }
}

function record(run: Run, answers: readonly Answered[]): void {
  for (const { call, status, action, handoffId, text } of answers) {
    const { id, name: tool } = call;
    const isError = !["ok", "partial", "empty"].includes(status);
    run.add({ role: "tool", callId: id, tool, text, isError });
    const effect = effectOf(run, call);
    run.state.calls.push({ step: run.state.steps, id, tool, effect, status, action, handoffId });
  }
}

function unrun(call: ToolCall, why: string): Answered {
  return { call, status: "cancelled", text: toText("cancelled", why) };
}

function toText(status: Outcome, instructions: string): string {
  return JSON.stringify({ status, instructions });
}

function toolOf({ registry }: Run, { name }: ToolCall) {
  return registry.tools.find((tool) => tool.name === name);
}

function effectOf(run: Run, call: ToolCall): Effect {
  return toolOf(run, call)?.policy.effect ?? "read";
}
