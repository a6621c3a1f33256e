import type { AttemptFact, SpanView } from "@belay/ingest";
import { readContent } from "@belay/ingest/content";
import { classify, ToolError } from "@belay/sdk";
import { Attr, type FailureMode } from "@belay/sdk/conventions";
import type { Account, CallRecord } from "./account.ts";

/** A fault of `injectFaults`, as data. An error with a mode stands for a `ToolError`. */
export type RecordedFault =
  | { status: number; retryAfterMs: number | undefined }
  | { hang: true }
  | { partial: number }
  | { loseResponse: true }
  | { error: { message: string; mode?: FailureMode } };

export type RecordedRule = { strategy: string; attempt: number | undefined } & RecordedFault;

/** A call that met faults, and the rules that bring them about again. */
export interface Replay {
  call: CallRecord;
  arguments: string | undefined;
  rules: RecordedRule[];
}

const MAX_REPLAYS = 50;
const TOOL_ERROR = classify(new ToolError("")).type;

/** Of the calls to one tool that met the same faults and ended alike, the first stands for all. */
export function findReplays({ calls }: Account): Replay[] {
  const replays = new Map<string, Replay>();
  for (const call of calls) {
    const rules = call.fact.outcome === "cancelled" ? [] : rulesOf(call);
    if (rules.length === 0) continue;
    const key = JSON.stringify([call.fact.tool, call.fact.outcome, rules]);
    if (replays.has(key)) continue;
    replays.set(key, { call, arguments: readContent(call.span).arguments, rules });
    if (replays.size === MAX_REPLAYS) break;
  }
  return [...replays.values()];
}

function rulesOf({ fact: call, attempts }: CallRecord): RecordedRule[] {
  const rules = attempts.flatMap((span, index): RecordedRule[] => {
    const { fact } = span;
    if (fact.role !== "attempt") return [];
    const same = (other: SpanView) =>
      other.fact.role === "attempt" && other.fact.strategy === fact.strategy;
    // A source that pages gives part of the data each time by itself.
    const isPage = (other: SpanView) =>
      same(other) &&
      other !== span &&
      ["ok", "partial"].includes(`${other.attributes[Attr.outcome]}`);
    if (fact.outcome === "partial" && attempts.some(isPage)) return [];
    const fault = faultOf(fact, span, call.isWrite);
    // One that never recovered stays down, or more retries alone would pass the test.
    const attempt = attempts.slice(index + 1).some(same) ? fact.attempt : undefined;
    return fault ? [{ strategy: fact.strategy, attempt, ...fault }] : [];
  });
  for (const { strategy, reason } of call.skips) {
    if (reason !== "circuit_open") continue;
    const error = { message: "Its circuit was open.", mode: "transient" } as const;
    rules.push({ strategy, attempt: undefined, error });
  }
  return rules;
}

function faultOf(fact: AttemptFact, span: SpanView, isWrite: boolean): RecordedFault | undefined {
  const { outcome, failure = "permanent", retryAfterMs, errorMessage: message = "" } = fact;
  if (outcome === "partial") return { partial: fact.completeness ?? 0.5 };
  // It was still silent when a hedge answered.
  if (outcome === "cancelled") return fact.hedge ? undefined : { hang: true };
  if (outcome !== "failed" && outcome !== "unknown") return undefined;

  const type = String(span.attributes[Attr.errorType] ?? failure);
  if (type === "timeout") return { hang: true };
  const { status, mode, notApplied } = classify({ status: Number(type) });
  // A status alone may not say it all: a 429 for a spent quota is permanent.
  const isFaithful = mode === failure && (!isWrite || notApplied === (outcome === "failed"));
  if (status !== undefined && isFaithful) return { status, retryAfterMs };
  if (outcome === "unknown") return { loseResponse: true };
  // A permanent `ToolError` ends the chain, which other permanent failures do not.
  if (failure !== "permanent" || type === TOOL_ERROR) return { error: { message, mode: failure } };
  return isWrite ? { status: 400, retryAfterMs } : { error: { message } };
}
