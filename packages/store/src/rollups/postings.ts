/** What each span adds to the rollups. With a sign of -1, the same code takes it back. */
import type { AttemptFact, CallFact, ModelFact, RunFact, SpanFact } from "@belay/ingest";
import { isFailover, isFailure, toCount } from "../traces/counts.ts";
import { errorGroupOfCall } from "../traces/error-group.ts";
import type { Outline } from "../traces/outline.ts";
import { failureOf, type Passage, passagesOf } from "../traces/passages.ts";
import type { Placement } from "../traces/span-node.ts";
import { countTimed } from "./latency.ts";
import type { Ledger } from "./ledger.ts";
import type { Series, SeriesKind } from "./series.ts";
import {
  completenessSlot,
  FailedAsSlot,
  FailureSlot,
  MetFailureSlot,
  OutcomeSlot,
  RunOutcomeSlot,
  SkipSlot,
  Slot,
} from "./slots.ts";
import type { Tally } from "./tally.ts";
import { minuteOf } from "./tiers.ts";

export type Sign = 1 | -1;
type Deployment = Pick<SpanFact, "environment" | "release">;
/** The tally of one of the span's series, in the minute of its start. */
type TallyOf = (kind: SeriesKind, name?: string, version?: string, strategy?: string) => Tally;

export function seriesOf(
  projectId: number,
  agent: string,
  { environment, release }: Deployment,
  kind: SeriesKind,
  name = "",
  version = "",
  strategy = "",
): Series {
  return { projectId, kind, agent, environment, release, name, version, strategy };
}

export function postTrace(ledger: Ledger, projectId: number, trace: Outline, sign: Sign): void {
  const series = seriesOf(projectId, trace.agent ?? "", trace, "trace");
  ledger.account(series).at(minuteOf(trace.startedAt)).add(Slot.count, sign);
}

export function postSpan(
  ledger: Ledger,
  projectId: number,
  fact: SpanFact,
  placement: Placement,
  sign: Sign,
): void {
  const minute = minuteOf(fact.startUs / 1000);
  const tallyOf: TallyOf = (kind, name, version, strategy) =>
    ledger
      .account(seriesOf(projectId, placement.agent, fact, kind, name, version, strategy))
      .at(minute);

  const totals = tallyOf("trace");
  totals.add(Slot.spans, sign);
  if (fact.isError) totals.add(Slot.errorSpans, sign);

  if (fact.role === "run") postRun(tallyOf("run"), fact, sign);
  if (placement.isStep) totals.add(Slot.steps, sign);
  if (fact.role === "attempt") postAttempt(tallyOf, fact, placement.owner, sign);
  if (fact.role === "call" && placement.counts) {
    totals.add(Slot.toolCalls, sign);
    postCall(tallyOf, fact, placement.attempts ?? [], sign);
  }
  if (fact.role === "model" && placement.counts) {
    totals.add(Slot.modelCalls, sign);
    const model = tallyOf("model", fact.model);
    countTimed(model, fact.durationNs, sign);
    if (fact.isError) model.add(Slot.errorSpans, sign);
  }
  if (fact.role === "model" && placement.tokensCount) {
    postTokens(totals, fact, sign);
    postTokens(tallyOf("model", fact.model), fact, sign);
  }
}

function postRun(tally: Tally, run: RunFact, sign: Sign): void {
  countTimed(tally, run.durationNs, sign);
  tally.add(RunOutcomeSlot[run.outcome], sign);
  if (run.success === undefined) return;
  tally.add(run.success ? Slot.checksPassed : Slot.checksFailed, sign);
}

function postTokens(tally: Tally, model: ModelFact, sign: Sign): void {
  tally.add(Slot.inputTokens, sign * toCount(model.inputTokens));
  tally.add(Slot.outputTokens, sign * toCount(model.outputTokens));
}

function postCall(tallyOf: TallyOf, call: CallFact, attempts: AttemptFact[], sign: Sign): void {
  countCall(tallyOf("calls"), call, attempts, sign);
  countCall(tallyOf("call", call.tool, call.toolVersion), call, attempts, sign);
  for (const passage of passagesOf(call, attempts)) {
    postPassage(tallyOf("attempt", call.tool, call.toolVersion, passage.strategy), passage, sign);
  }
  const group = errorGroupOfCall(call, attempts);
  if (group) tallyOf("error", call.tool, call.toolVersion).add(group.id, sign);
}

function countCall(tally: Tally, call: CallFact, attempts: AttemptFact[], sign: Sign): void {
  postVerdict(tally, call, sign);
  if (call.fallbackActivated) tally.add(Slot.fallbackActivations, sign);
  if (call.fallbackServed) tally.add(Slot.fallbackServed, sign);
  if (call.stale) tally.add(Slot.stale, sign);
  if (!call.native) countAttempt(tally, call, sign);

  for (const failure of new Set((call.native ? attempts : [call]).map(failureOf))) {
    if (failure) tally.add(MetFailureSlot[failure], sign);
  }
}

function postPassage(tally: Tally, passage: Passage, sign: Sign): void {
  if (passage.reached) tally.add(Slot.reached, sign);
  if (passage.served) tally.add(Slot.served, sign);
  if (passage.failedAs) tally.add(FailedAsSlot[passage.failedAs], sign);
  if (passage.skipped) tally.add(SkipSlot[passage.skipped], sign);
  for (const failure of passage.failures) tally.add(MetFailureSlot[failure], sign);
}

function postAttempt(
  tallyOf: TallyOf,
  attempt: AttemptFact,
  owner: SpanFact | undefined,
  sign: Sign,
): void {
  let tally: Tally;
  if (attempt.tool === undefined) {
    tally = tallyOf("failover", owner?.role === "model" ? owner.model : "", "", attempt.strategy);
    if (isFailover(attempt)) tallyOf("trace").add(Slot.failovers, sign);
  } else {
    const version = owner?.role === "call" ? owner.toolVersion : "";
    tally = tallyOf("attempt", attempt.tool, version, attempt.strategy);
    // Also beside the calls, so that a tool's figures are read from one kind of series.
    countAttempt(tallyOf("calls"), attempt, sign);
    countAttempt(tallyOf("call", attempt.tool, version), attempt, sign);
  }
  tally.add(Slot.tiers, sign * toCount(attempt.tier));
  const lostNs = (isFailure(attempt.outcome) ? attempt.durationNs : 0) + backoffNsOf(attempt);
  if (lostNs > 0) tally.add(Slot.lostUs, sign * Math.round(lostNs / 1000));
  postVerdict(tally, attempt, sign);
  countAttempt(tally, attempt, sign);
}

const backoffNsOf = ({ backoffMs = 0 }: AttemptFact) => toCount(backoffMs) * 1e6;

function postVerdict(tally: Tally, fact: CallFact | AttemptFact, sign: Sign): void {
  countTimed(tally, fact.durationNs, sign);
  tally.add(OutcomeSlot[fact.outcome], sign);
  if (fact.completeness === undefined) return;
  const millionths = toCount(Math.min(fact.completeness, 1) * 1e6);
  tally.add(Slot.completenessReports, sign);
  tally.add(Slot.completenessMillionths, sign * millionths);
  tally.add(completenessSlot(millionths), sign);
}

function countAttempt(tally: Tally, fact: CallFact | AttemptFact, sign: Sign): void {
  tally.add(Slot.attempts, sign);
  if (fact.role === "attempt" && fact.hedge) tally.add(Slot.hedges, sign);
  if (fact.failure) tally.add(FailureSlot[fact.failure], sign);
  else if (isFailure(fact.outcome)) tally.add(Slot.unclassifiedFailures, sign);
}
