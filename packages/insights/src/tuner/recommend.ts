import { formatDuration, formatPercent } from "../numbers.ts";
import { candidatesOf } from "./candidates.ts";
import type { Tuner } from "./tuner.ts";
import type { Estimates, Figures, Recommendation } from "./views.ts";

/** Fewer calls than this give no prediction: a p95 would rest on one or two. */
export const MIN_CALLS = 50;
/** A gain must rest on this many calls. That so many improve and none worsens is no accident. */
const MIN_CALLS_GAINED = 10;

interface Goal {
  /** How many times the least gain that counts. */
  gain(before: Figures, after: Figures, calls: number): number;
  claim(before: Figures, after: Figures): string;
}

const shareGoal = (key: "success" | "completeness", least: number, name: string): Goal => ({
  gain: (before, after, calls) =>
    (after[key] - before[key]) / Math.max(least, MIN_CALLS_GAINED / calls),
  claim: (before, after) =>
    `${name} rises from ${formatPercent(before[key])} to ${formatPercent(after[key])}.`,
});

const latencyGoal = (key: "p95Ms" | "p99Ms", tail: number, name: string): Goal => ({
  gain: (before, after, calls) =>
    calls * tail < MIN_CALLS_GAINED ? 0 : (1 - after[key] / before[key]) / 0.2,
  claim: (before, after) =>
    `${name} falls from ${formatDuration(before[key])} to ${formatDuration(after[key])}.`,
});

/** Most important first. */
const GOALS: Goal[] = [
  shareGoal("success", 0.005, "Success"),
  shareGoal("completeness", 0.01, "Completeness"),
  latencyGoal("p95Ms", 0.05, "p95"),
  latencyGoal("p99Ms", 0.01, "p99"),
  {
    gain: (before, after, calls) =>
      calls * before.fallback < MIN_CALLS_GAINED ? 0 : (1 - after.cost / before.cost) / 0.2,
    claim: (before, after) => `Cost falls by ${formatPercent(1 - after.cost / before.cost)}.`,
  },
];

/**
 * The best change for each goal, judged by its worst case. A write gets none: a tighter timeout
 * makes unknown outcomes, a longer one has no record, and its strategies are never retried.
 */
export function recommend(tuner: Tuner): Recommendation[] {
  const { recorded, document, cases } = tuner;
  if (document.policy.effect === "write") return [];
  let open = candidatesOf(tuner).flatMap((candidate) => {
    const prediction = tuner.predict(candidate.settings);
    const worst = worstOf(prediction.predicted);
    const isSafe = prediction.strained.length === 0 && !harms(recorded, worst);
    return isSafe ? { ...candidate, prediction, worst } : [];
  });

  return GOALS.flatMap((goal) => {
    const gainOf = ({ worst }: { worst: Figures }) => goal.gain(recorded, worst, cases.length);
    const gaining = open.filter((candidate) => gainOf(candidate) >= 1);
    // Candidates come most cautious first, and a bolder one must gain clearly more.
    const enough = Math.max(...gaining.map(gainOf)) * 0.85;
    const best = gaining.find((candidate) => gainOf(candidate) >= enough);
    if (!best) return [];
    // The runners-up would come back under the next goal, as near copies.
    open = open.filter((candidate) => !gaining.includes(candidate));
    const { settings, code, predicted } = best.prediction;
    const claims = [goal.claim(recorded, best.worst), ...priceOf(recorded, best.worst)];
    const why = [best.observed, ...claims].join(" ");
    return { title: best.title, why, settings, code, predicted };
  });
}

function priceOf(before: Figures, after: Figures): string[] {
  const figures = [
    ["Cost", "cost"],
    ["p95", "p95Ms"],
  ] as const;
  return figures.flatMap(([name, key]) => {
    const rise = after[key] / before[key] - 1;
    return rise >= 0.01 ? `${name} rises by ${formatPercent(rise)}.` : [];
  });
}

function worstOf(predicted: Estimates): Figures {
  return {
    success: predicted.success.low,
    completeness: predicted.completeness.low,
    unknown: predicted.unknown.high,
    fallback: predicted.fallback.high,
    cost: predicted.cost.high,
    p95Ms: predicted.p95Ms.high,
    p99Ms: predicted.p99Ms.high,
  };
}

/** Speed must be nearly free. Better answers may take some time, and a fallback's fee. */
function harms(before: Figures, after: Figures): boolean {
  const allowance = after.completeness - before.completeness >= 0.005 ? 2 : 1.1;
  return (
    after.success < before.success - 0.001 ||
    after.completeness < before.completeness - 0.002 ||
    after.p95Ms > before.p95Ms * allowance ||
    after.cost > before.cost * allowance ||
    // A fallback's answer may be stale, which no other figure shows.
    (allowance < 2 && after.fallback > before.fallback + 0.01)
  );
}
