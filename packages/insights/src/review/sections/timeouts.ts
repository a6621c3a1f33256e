import { formatDuration, formatPercent } from "../../numbers.ts";
import { percentileOf } from "../../statistics/histogram.ts";
import { pageOf } from "../evidence.ts";
import type { Range } from "../periods.ts";
import type { Review } from "../schema.ts";
import type { Facts } from "../source.ts";

const WORTH_TUNING = { timeouts: 5, rate: 0.01 };
const MIN_ANSWERS = 30;
/** Answers this near to the timeout suggest that it cuts others off. */
const NEAR = 0.8;

/** The timeouts that cost the most waiting, and which way each should move. */
export function timeoutsOf({ tools }: Facts, period: Range): Review["timeouts"] {
  return [...tools]
    .flatMap(([tool, { strategies }]) =>
      strategies.flatMap(({ name, attempts, timeouts, latency, place, ...policy }) => {
        // Without a policy, it is about as long as the attempts that timed out took.
        const timeoutMs = policy.timeoutMs ?? percentileOf(latency, 100, attempts - timeouts / 2);
        const rate = timeouts / attempts;
        if (!timeoutMs || timeouts < WORTH_TUNING.timeouts || rate < WORTH_TUNING.rate) return [];
        // The attempts that timed out are the slowest, so the rest lie below them.
        const answers = attempts - timeouts;
        const answerP99Ms = answers < MIN_ANSWERS ? null : percentileOf(latency, 99, answers);
        const canShorten = answerP99Ms !== null && !isNear(timeoutMs, answerP99Ms);
        return {
          tool,
          strategy: name,
          count: timeouts,
          timeoutMs,
          answerP99Ms,
          advice: `${formatPercent(rate)} of attempts timed out at ${formatDuration(timeoutMs)}. ${advise(timeoutMs, answerP99Ms)}`,
          ...(place &&
            canShorten && { trial: { ...place, timeoutMs: Math.max(1, Math.ceil(answerP99Ms)) } }),
          evidence: pageOf({ kind: "tool", name: tool }, period),
        };
      }),
    )
    .sort((a, b) => b.count * b.timeoutMs - a.count * a.timeoutMs);
}

const isNear = (timeoutMs: number, answerP99Ms: number) => answerP99Ms >= NEAR * timeoutMs;

function advise(timeoutMs: number, answerP99Ms: number | null): string {
  if (answerP99Ms === null) return "Too few answered to say what the timeout should be.";
  const answers = `99% of the others ended within ${formatDuration(answerP99Ms)}`;
  return isNear(timeoutMs, answerP99Ms)
    ? `${answers}, close to the limit, so a longer one may save some.`
    : `${answers}, so a timeout near that would give up sooner and lose few answers.`;
}
