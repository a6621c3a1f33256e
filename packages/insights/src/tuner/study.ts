/** Replays each call under its own policy, to learn what its spans leave out and to check the replay. */
import type { ChainPolicy } from "@belay/sdk/protocol";
import { type CallScore, scoreOfRecorded } from "./figures.ts";
import { type Played, Replay, withDrift } from "./replay.ts";
import type { RecordedCall, Sample } from "./sample.ts";
import { hasData, type Step, stepsOf } from "./steps.ts";
import { type Case, HANGS, type Witness } from "./witness.ts";

export interface StudiedCase extends Case {
  recorded: CallScore;
  /** False where the planner, on this record, does not do what the call did. */
  isReproduced: boolean;
  /** The time that no attempt or wait accounts for, such as the journal's. */
  overheadMs: number;
}

/** Goes by the record alone, and notes on it what the planner would have done and the call did not. */
const RECORD: Witness = {
  refusal: () => undefined,
  reply: (_, own) => own ?? HANGS,
  // The planner's clock and the spans' differ a little, and the planner's is the one to go by.
  outlast: (_, reply) => Object.assign(reply, { durationMs: withDrift(reply.durationMs) }),
  jitter(own) {
    if (own) own.retry = "too_late";
    return 1;
  },
  // It is asked only once the longest wait is known to fit, so a breaker or the cap said no.
  mayRetry(own) {
    if (own) own.retry = "refused";
    return false;
  },
  reconciles: () => false,
  areApart: () => false,
};

export function study({ document: { policy }, calls }: Sample): StudiedCase[] {
  const merges = showsMerging(policy, calls);
  return calls.map((call, position) => {
    const steps = stepsOf(policy, call, position);
    const studied: StudiedCase = {
      call,
      steps,
      policy,
      merges,
      recorded: scoreOfRecorded(policy, call),
      isReproduced: false,
      overheadMs: 0,
    };
    const play = () => new Replay(policy, studied, RECORD).play();
    let played = play();
    const last = steps.findLast(({ outcome }) => outcome !== "cancelled");
    if (last?.failure === "permanent" && !agrees(played, call, steps)) {
      last.isFinal = true;
      played = play();
    }
    studied.isReproduced = agrees(played, call, steps);
    studied.overheadMs = call.durationMs - played.durationMs;
    return studied;
  });
}

function agrees(played: Played, call: RecordedCall, steps: Step[]): boolean {
  return (
    played.outcome === call.outcome &&
    played.completeness === (call.completeness ?? played.completeness) &&
    played.attempts.length === steps.length &&
    played.attempts.every(({ own, outcome }) => own?.outcome === outcome)
  );
}

/** A policy does not say whether the tool has `items` or `merge`. */
function showsMerging({ strategies }: ChainPolicy, calls: readonly RecordedCall[]): boolean {
  const exceedsItsParts = ({ attempts, completeness = 0, outcome }: RecordedCall) =>
    hasData({ outcome }) &&
    attempts.every((attempt) => !hasData(attempt) || (attempt.completeness ?? 1) < completeness) &&
    attempts.some(hasData);
  return (
    strategies.some(({ supplement, maxPages }) => supplement || maxPages > 1) ||
    calls.some(exceedsItsParts)
  );
}
