/** The changes that are worth a replay, each with what in the record points to it. */
import type { StrategyPolicy } from "@belay/sdk/protocol";
import { formatDuration, formatPercent } from "../numbers.ts";
import { MIN_DONORS } from "./donors.ts";
import { hasData, type Step } from "./steps.ts";
import type { Tuner } from "./tuner.ts";
import type { Settings, StrategySettings } from "./views.ts";

export interface Candidate {
  settings: Settings;
  title: string;
  observed: string;
}

type Change = Omit<Candidate, "settings"> & { change: StrategySettings };

/** A timeout is set this far above the 99th percentile of the answers. Most cautious first. */
const HEADROOMS = [2, 1.4, 1];
/** Below this, a pause of the process is enough to time an attempt out. */
const MIN_TIMEOUT_MS = 100;
const MAX_ATTEMPTS = 4;

export function candidatesOf({ document: { policy }, donors, cases }: Tuner): Candidate[] {
  const candidates: Candidate[] = policy.strategies.flatMap((strategy, tier) => {
    const attempts = donors.attemptsOf(tier);
    if (attempts.length < MIN_DONORS) return [];
    const changes = [timeouts, retries, thresholds].flatMap((find) => find(strategy, attempts));
    return changes.map(({ change, ...text }) => ({
      ...text,
      settings: { strategies: policy.strategies.map((_, at) => (at === tier ? change : {})) },
    }));
  });
  const starved = cases.filter(
    ({ call }) =>
      call.skips.some(({ reason }) => reason === "budget") ||
      call.durationMs >= policy.budgetMs * 0.95,
  );
  if (starved.length === 0) return candidates;
  const budgetMs = roundUp(policy.budgetMs * 1.5);
  return candidates.concat({
    settings: { budgetMs, strategies: [] },
    title: `Raise the budget to ${formatDuration(budgetMs)}`,
    observed: `${formatPercent(starved.length / cases.length)} of calls ran out of time.`,
  });
}

/** `attempts` are longest first. */
function timeouts({ name, retry }: StrategyPolicy, attempts: readonly Step[]): Change[] {
  const answers = attempts.filter(({ isCutShort }) => !isCutShort);
  const p99Ms = answers[Math.floor(answers.length / 100)]?.durationMs;
  const longestMs = attempts[0]?.durationMs ?? 0;
  if (p99Ms === undefined || answers.length < MIN_DONORS) return [];
  const timedOut = attempts.filter(({ failure }) => failure === "timeout").length / attempts.length;
  const observed = `99% of its replies come within ${formatDuration(p99Ms)}, and ${formatPercent(timedOut)} of its attempts time out.`;
  // Without such retries on record, their worst case could never be a gain.
  const retried = attempts.filter(({ attempt, after }) => attempt > 1 && after === "timeout");
  const mayRetry =
    retry.attempts > 1 && !retry.on.includes("timeout") && retried.length >= MIN_DONORS;
  return [...new Set(HEADROOMS.map((times) => roundUp(Math.max(MIN_TIMEOUT_MS, p99Ms * times))))]
    .filter((timeoutMs) => timeoutMs < longestMs * 0.8)
    .flatMap((timeoutMs) => {
      const title = `Time ${name} out at ${formatDuration(timeoutMs)}`;
      const plain: Change = { change: { timeoutMs }, title, observed };
      const change = { timeoutMs, retryTimeouts: true };
      return mayRetry ? [plain, { change, title: `${title}, and retry it`, observed }] : plain;
    });
}

function retries({ name, retry }: StrategyPolicy, attempts: readonly Step[]): Change[] {
  const again = attempts.filter(({ attempt }) => attempt > 1);
  if (again.length < MIN_DONORS) return [];
  const observed = `${formatPercent(again.filter(hasData).length / again.length)} of its retries bring data.`;
  const counts = [retry.attempts + 1, retry.attempts - 1].filter(
    (count) => count >= 1 && count <= MAX_ATTEMPTS,
  );
  return counts.map((count) => ({
    change: { attempts: count },
    title: count === 1 ? `Do not retry ${name}` : `Give ${name} ${count} attempts`,
    observed,
  }));
}

function thresholds({ name }: StrategyPolicy, attempts: readonly Step[]): Change[] {
  const settled = attempts.filter(({ outcome, failure }) => outcome === "partial" && !failure);
  if (settled.length === 0) return [];
  const observed = `${formatPercent(settled.length / attempts.length)} of its attempts are accepted though incomplete.`;
  const title = `Accept only complete answers from ${name}`;
  return [{ change: { minCompleteness: 1 }, title, observed }];
}

/** Up to a number that a person would type. */
function roundUp(ms: number): number {
  const unit = 10 ** Math.floor(Math.log10(ms));
  const round = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8].map((times) => Math.round(times * unit));
  return round.find((candidate) => candidate >= ms) ?? 10 * unit;
}
