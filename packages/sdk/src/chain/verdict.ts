import { classifyWith } from "../classify/classify.ts";
import type { Classifier, Failure } from "../classify/failure.ts";
import { readRangeShare } from "../classify/headers.ts";
import { isResponse, throwIfFailure } from "../classify/returned.ts";
import type { Clock } from "../clock.ts";
import type { Outcome } from "../conventions.ts";
import type { Gatherer } from "../gather/gatherer.ts";
import { type Answer, empty, oldestMs, partial, toAnswer } from "../tool/answer.ts";
import type { Health } from "./breaker.ts";
import type { Report } from "./decisions.ts";
import type { ChainPolicy, StrategyPolicy } from "./policy.ts";
import type { Tier } from "./tier.ts";

/** What the end of one attempt means to the log, the planner and the breaker. */
export interface Verdict {
  outcome: Outcome;
  completeness: number | undefined;
  failure: Failure | undefined;
  report: Report;
  health: Health;
  answer?: Answer<unknown>;
}

export interface Question {
  policy: ChainPolicy;
  tier: Tier;
  input: unknown;
}

/** Adds what a strategy returned to the gatherer. Throws if that is itself a failure. */
export function judgeAnswer(
  { policy, tier, input }: Question,
  returned: unknown,
  gatherer: Gatherer,
  clock: Clock,
): Verdict {
  let answer = toAnswer(returned);
  if (answer.isEmpty && gatherer.awaitsRowsFrom?.(tier)) {
    answer = { ...answer, isEmpty: false, data: [] };
  }
  const { maxAgeMs, minCompleteness } = tier.policy;
  const oldestAllowedMs = maxAgeMs === undefined ? -Infinity : clock.now() - maxAgeMs;
  if (answer.isEmpty) {
    const isTooOld = (oldestMs(answer) ?? Infinity) < oldestAllowedMs;
    if (isTooOld) return judgeFailure(policy, tooOld(tier.policy));
    const checkedAll = (answer.completeness ?? 1) === 1 || policy.effect === "write";
    return checkedAll ? emptyVerdict(answer) : emptySoFar(answer);
  }

  throwIfFailure(answer.data);
  const response = isResponse(answer.data) ? answer.data : undefined;
  const isPartialContent = response?.status === 206;
  if (isPartialContent && answer.completeness === undefined) {
    answer = partial(answer, { completeness: readRangeShare(response.headers) });
  }

  const gain = gatherer.add(tier, input, answer, oldestAllowedMs);
  if (!gain) return judgeFailure(policy, tooOld(tier.policy));

  const enough = gain.whole === 1 || (gain.whole >= minCompleteness && !isPartialContent);
  // A write that answered has happened, so no other strategy may repeat it.
  const accepted = enough || policy.effect === "write";
  const hasNextPage = answer.continuation !== undefined;
  return {
    outcome: gain.own < 1 ? "partial" : "ok",
    completeness: gain.own,
    failure: enough ? undefined : shortfall(gain.whole, tier.policy, response?.status),
    report: { kind: "data", completeness: gain.whole, accepted, hasNextPage },
    health: "up",
    answer,
  };
}

export function judgeError(
  { policy, tier }: Question,
  error: unknown,
  classifier: Classifier | undefined,
): Verdict | "pass_through" {
  const failure = classifyWith(classifier, error);
  if (failure === "pass_through") return failure;
  if (failure.status === 404 && tier.policy.onNotFound === "empty") return emptyVerdict(empty());
  return judgeFailure(policy, failure);
}

export function judgeTimeout(policy: ChainPolicy, timeoutMs: number): Verdict {
  const message = `No answer within ${Math.round(timeoutMs)} ms.`;
  return judgeFailure(policy, { mode: "timeout", type: "timeout", message });
}

function judgeFailure(policy: ChainPolicy, failure: Failure): Verdict {
  const { mode, retryAfterMs } = failure;
  const mayHaveHappened = policy.effect === "write" && !failure.notApplied;
  const breaksRule = failure.forModel !== undefined && mode === "permanent";
  return {
    outcome: mayHaveHappened ? "unknown" : "failed",
    completeness: 0,
    failure,
    report: { kind: "failure", mode, retryAfterMs, final: mayHaveHappened || breaksRule },
    health: healthAfter(failure),
  };
}

/** A rate limit often belongs to one tenant, and so must not open a breaker that all share. */
function healthAfter({ mode, status }: Failure): Health {
  if (mode === "transient" || mode === "timeout") return "down";
  return status === undefined ? "unknown" : "up";
}

function emptyVerdict(answer: Answer<unknown>): Verdict {
  const report: Report = { kind: "empty" };
  return { outcome: "empty", completeness: 1, failure: undefined, report, health: "up", answer };
}

/** Nothing in the part that was checked is no proof that there is nothing. */
function emptySoFar(answer: Answer<unknown>): Verdict {
  const message = "Nothing was found, but only part of the source was checked.";
  const hasNextPage = answer.continuation !== undefined;
  return {
    outcome: "partial",
    completeness: 0,
    failure: { mode: "partial", type: "partial", message },
    report: { kind: "data", completeness: 0, accepted: false, hasNextPage },
    health: "up",
    answer,
  };
}

function tooOld({ maxAgeMs }: StrategyPolicy): Failure {
  const message = `The data is older than maxAgeMs (${maxAgeMs} ms).`;
  return { mode: "permanent", type: "too_old", message };
}

function shortfall(completeness: number, strategy: StrategyPolicy, status?: number): Failure {
  const message =
    status === 206
      ? "HTTP 206 Partial Content"
      : `Completeness ${completeness.toFixed(2)} is under ${strategy.minCompleteness}.`;
  return { mode: "partial", type: "partial", message, status };
}
