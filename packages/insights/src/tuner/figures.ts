import type { Outcome } from "@belay/sdk/conventions";
import type { ChainPolicy } from "@belay/sdk/protocol";
import type { Played } from "./replay.ts";
import type { RecordedCall } from "./sample.ts";
import type { Estimate, Estimates, Figures, Prediction } from "./views.ts";

/** A range within these is given as a number: in points for a share, and else as a share of itself. */
const NARROW = { share: 0.002, amount: 0.03 };

/** A percentile lies at a step between quick calls and slow ones if luck can move it by this share. */
const STEEP = 0.3;
const PERCENTILES = [
  ["p95Ms", 0.95],
  ["p99Ms", 0.99],
] as const;

/** What one call adds to the figures. */
export interface CallScore {
  success: number;
  unknown: number;
  completeness: number;
  fallback: number;
  cost: number;
  durationMs: number;
}

export function scoreOfRecorded(policy: ChainPolicy, call: RecordedCall): CallScore {
  return scoreOf(policy, call, call.fallbackActivated, call.durationMs);
}

export function scoreOfPlayed(policy: ChainPolicy, played: Played, overheadMs: number): CallScore {
  // As on the charts, a hedge counts only if it serves.
  const activated = played.attempts.some(
    ({ tier, hedge }) => tier > 0 && (!hedge || played.serving.includes(tier)),
  );
  return scoreOf(policy, played, activated, Math.max(0, played.durationMs + overheadMs));
}

interface Ended {
  outcome: Outcome;
  completeness: number | undefined;
  attempts: readonly { tier: number }[];
}

function scoreOf(policy: ChainPolicy, call: Ended, activated: boolean, durationMs: number) {
  const success = Number(call.outcome !== "failed" && call.outcome !== "unknown");
  let cost = 0;
  for (const { tier } of call.attempts) cost += policy.strategies[tier]?.costPerCall ?? 0;
  return {
    success,
    unknown: Number(call.outcome === "unknown"),
    completeness: policy.effect === "write" ? success : (call.completeness ?? success),
    fallback: Number(activated),
    cost,
    durationMs,
  };
}

/** The least or the most that a call scores in any of several replays, figure by figure. */
export function extremeOf(pick: typeof Math.min, scores: CallScore[]): CallScore {
  const of = (key: keyof CallScore) => pick(...scores.map((score) => score[key]));
  return {
    success: of("success"),
    unknown: of("unknown"),
    completeness: of("completeness"),
    fallback: of("fallback"),
    cost: of("cost"),
    durationMs: of("durationMs"),
  };
}

const durationsOf = (scores: readonly CallScore[]) =>
  new Float64Array(scores.map(({ durationMs }) => durationMs)).sort();

function percentile(sorted: Float64Array, share: number, ranksAway = 0): number {
  const rank = Math.ceil(share * sorted.length) + ranksAway;
  return sorted[Math.max(1, Math.min(rank, sorted.length)) - 1] ?? 0;
}

export function figuresOf(scores: readonly CallScore[]): Figures {
  const durations = durationsOf(scores);
  const mean = (read: (score: CallScore) => number) =>
    scores.reduce((sum, score) => sum + read(score), 0) / scores.length;
  return {
    success: mean(({ success }) => success),
    unknown: mean(({ unknown }) => unknown),
    completeness: mean(({ completeness }) => completeness),
    fallback: mean(({ fallback }) => fallback),
    cost: mean(({ cost }) => cost),
    p95Ms: percentile(durations, 0.95),
    p99Ms: percentile(durations, 0.99),
  };
}

/** From each call's least and greatest score. `borrowed` are those that rest on another call. */
export function estimatesOf(least: CallScore[], most: CallScore[], borrowed: CallScore[]) {
  const [lows, highs] = [figuresOf(least), figuresOf(most)];
  const steep: Prediction["steep"] = [];
  const sorted = borrowed.length > 0 && { least: durationsOf(least), most: durationsOf(most) };
  for (const [key, share] of PERCENTILES) {
    if (!sorted) break;
    // Other donors would put more or fewer calls in the tail, by about twice the root of their number.
    const inTail = borrowed.filter(({ durationMs }) => durationMs >= lows[key]).length;
    const ranks = Math.round(2 * Math.sqrt(inTail));
    const low = percentile(sorted.least, share, -ranks);
    const high = percentile(sorted.most, share, ranks);
    if (lows[key] - low + (high - highs[key]) <= STEEP * highs[key]) continue;
    [lows[key], highs[key]] = [low, high];
    steep.push(key);
  }
  return { predicted: rangesOf(lows, highs), steep };
}

function rangesOf(lows: Figures, highs: Figures): Estimates {
  const between = (key: keyof Figures, narrow: number): Estimate => {
    const [low, high] = [lows[key], highs[key]];
    return { value: high - low <= narrow ? (low + high) / 2 : null, low, high };
  };
  const share = (key: keyof Figures) => between(key, NARROW.share);
  const amount = (key: keyof Figures) => between(key, NARROW.amount * highs[key]);
  return {
    success: share("success"),
    unknown: share("unknown"),
    completeness: share("completeness"),
    fallback: share("fallback"),
    cost: amount("cost"),
    p95Ms: amount("p95Ms"),
    p99Ms: amount("p99Ms"),
  };
}
