import type { Call } from "../chain/call.ts";
import { lastFailed, vouchedEmpty } from "../chain/chain-log.ts";
import type { Failure } from "../classify/failure.ts";
import type { Gathered } from "../gather/gatherer.ts";
import type { JournalEntry } from "../journal/entry.ts";
import type {
  DataResult,
  FailedResult,
  InvalidResult,
  Problem,
  Staleness,
  ToolResult,
} from "./result.ts";
import { warmCaches } from "./warm-caches.ts";

export interface Ending {
  result: ToolResult;
  gathered?: Gathered | undefined;
}

/** Turns the log of a finished chain into its result, and lets its caches learn from it. */
export function endingOf(call: Call): Ending {
  const gathered = call.gatherer.best();
  const result = buildResult(call, gathered);
  if (call.chain.caches.length > 0) warmCaches(call, result, gathered);
  return { result, gathered: "data" in result ? gathered : undefined };
}

function buildResult(call: Call, gathered: Gathered | undefined): ToolResult {
  const { chain, attempts, skipped } = call;
  const isRead = chain.policy.effect === "read";
  const holdsData = gathered && gathered.sources?.length !== 0;
  const emptyFrom = holdsData ? undefined : vouchedEmpty(chain.policy, attempts, skipped)?.strategy;
  if (gathered && emptyFrom === undefined) return dataResult(call, gathered);

  const base = { ...blankResult(chain.name, call.trace?.traceId), attempts, skipped };
  if (emptyFrom !== undefined) {
    const completeness = isRead ? 1 : undefined;
    const stale = staleness(call, call.emptyAsOfMs);
    return { ...base, status: "empty", completeness, servedBy: emptyFrom, stale };
  }
  const failure = lastFailed(chain.policy, attempts)?.failure ?? nothingRan(call);
  if (call.mayHaveHappened) return { ...base, status: "unknown", failure };
  const missing = call.gatherer.missing();
  return { ...base, status: "failed", completeness: isRead ? 0 : undefined, missing, failure };
}

export function invalidResult(
  tool: string,
  traceId: string | undefined,
  problems: Problem[],
): InvalidResult {
  return { ...blankResult(tool, traceId), status: "invalid", problems };
}

/** For a call that failed before its chain could start. */
export function stillbornResult(
  tool: string,
  traceId: string | undefined,
  failure: Failure,
): FailedResult<"failed"> {
  return { ...blankResult(tool, traceId), status: "failed", failure };
}

/** For a write that this call did not send. */
export function unsentResult(
  call: Call,
  status: "failed" | "unknown",
  failure: Failure,
): ToolResult {
  const { chain, trace, attempts } = call;
  return { ...blankResult(chain.name, trace?.traceId), attempts, status, failure };
}

/** `earlier` is absent if only a person has vouched for the write. */
export function alreadyDoneResult(
  { chain, trace }: Call,
  earlier: JournalEntry["result"],
): ToolResult {
  const { servedBy = chain.tier(0).policy.name, status = "ok", json } = earlier ?? {};
  const base = { ...blankResult(chain.name, trace?.traceId), servedBy };
  if (status === "empty") return { ...base, status };
  const extras = { sources: undefined, continuation: undefined, weakGrounding: undefined };
  return { ...base, ...extras, status, data: json === undefined ? undefined : JSON.parse(json) };
}

function blankResult(tool: string, traceId: string | undefined) {
  return {
    tool,
    traceId,
    attempts: [],
    skipped: [],
    completeness: undefined,
    missing: [],
    servedBy: undefined,
    stale: undefined,
    failure: undefined,
  };
}

function dataResult(
  call: Call,
  gathered: Gathered,
): DataResult<unknown, "ok"> | DataResult<unknown, "partial"> {
  const { chain, attempts } = call;
  const isComplete = gathered.completeness === 1;
  return {
    status: isComplete ? "ok" : "partial",
    tool: chain.name,
    data: gathered.data,
    completeness: chain.policy.effect === "read" ? gathered.completeness : undefined,
    missing: isComplete ? [] : call.gatherer.missing(),
    servedBy: gathered.servedBy.policy.name,
    stale: staleness(call, gathered.asOfMs),
    sources: gathered.sources?.map(({ key, tier, asOfMs }) => ({
      key,
      strategy: tier.policy.name,
      stale: staleness(call, asOfMs),
    })),
    continuation: isComplete ? undefined : gathered.continuation,
    weakGrounding: gathered.weakGrounding,
    failure: isComplete ? undefined : shortfall(call),
    attempts,
    skipped: call.skipped,
    traceId: call.trace?.traceId,
  };
}

/** Partial data counts as a failure only when no answer met its strategy's threshold. */
function shortfall({ attempts }: Call): Failure | undefined {
  const answers = attempts.filter(({ outcome }) => outcome === "ok" || outcome === "partial");
  return answers.every(({ failure }) => failure) ? answers.at(-1)?.failure : undefined;
}

function staleness({ clock }: Call, asOfMs: number | undefined): Staleness | undefined {
  if (asOfMs === undefined) return undefined;
  return { asOf: new Date(asOfMs), ageMs: Math.max(0, clock.now() - asOfMs) };
}

function nothingRan({ skipped }: Call): Failure {
  const reasons = new Set(skipped.map(({ reason }) => reason));
  if (reasons.has("circuit_open")) {
    return { mode: "transient", type: "circuit_open", message: "The circuit breaker is open." };
  }
  if (reasons.has("budget")) {
    return { mode: "timeout", type: "budget", message: "The budget left no time for an attempt." };
  }
  return { mode: "permanent", type: "no_strategy", message: "No strategy applies to this call." };
}
