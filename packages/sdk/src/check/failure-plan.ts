import type { ChainPolicy, StrategyPolicy } from "../chain/policy.ts";
import { actionFor, DEFAULT_QUEUE, SITUATIONS, type Situation } from "../contract/contract.ts";

/** What happens when one tool fails, in words. `belay check` and the contracts page both show it. */
export interface FailurePlan {
  /** "Read", "Write, idempotent", "Write, not idempotent" or "Undeclared". */
  kind: string;
  /** What is tried before the contract applies: the strategies in order, and the budget. */
  tries: string;
  outcomes: PlannedOutcome[];
  /** Every way in which it can fail has a stated action. */
  decided: boolean;
}

export interface PlannedOutcome {
  situation: Situation;
  /** "Times out", "Fails" or "Outcome unknown". */
  when: string;
  /** What is really done, which is not the stated action if that would be unsafe. */
  happens: string;
  /** False when `happens` is only the default. */
  decided: boolean;
}

const WHEN: Record<Situation, string> = {
  timeout: "Times out",
  error: "Fails",
  unknown: "Outcome unknown",
};

export function failurePlan(policy: ChainPolicy): FailurePlan {
  const outcomes = SITUATIONS[policy.effect].map((situation) => ({
    situation,
    when: WHEN[situation],
    happens: whatHappens(policy, situation),
    decided: policy.contract.onFailure[situation] !== undefined,
  }));
  return {
    kind: kindOf(policy),
    tries: `${policy.strategies.map(describeStrategy).join(", then ")}, within ${span(policy.budgetMs)}`,
    outcomes,
    decided: outcomes.every(({ decided }) => decided),
  };
}

function kindOf({ effect, contract }: ChainPolicy): string {
  if (!contract.declared) return "Undeclared";
  if (effect === "read") return "Read";
  return contract.idempotent ? "Write, idempotent" : "Write, not idempotent";
}

function describeStrategy({ name, retry }: StrategyPolicy): string {
  return retry.attempts > 1 ? `${name} (${retry.attempts} attempts)` : name;
}

function whatHappens(policy: ChainPolicy, situation: Situation): string {
  const { effect, contract } = policy;
  const { delayMs, expiresAfterMs } = contract.queueRetry;
  const handOff = `hands off to "${contract.handoffQueue || DEFAULT_QUEUE}"`;
  const report =
    effect === "read"
      ? "tells the user what could not be checked"
      : "tells the user that it was not done";
  const sameKey = situation === "unknown" ? " with the same key" : "";
  const action = {
    report_gap: report,
    handoff: situation === "unknown" ? `${handOff}, and is not sent again meanwhile` : handOff,
    retry_once: `retries once${sameKey}, then ${effect === "read" ? report : handOff}`,
    queue_retry: `queues retries${sameKey}, the first in ${span(delayMs)}, and ${handOff} after ${span(expiresAfterMs)}`,
  }[actionFor(policy, situation)];
  return situation === "unknown" && contract.reconciles
    ? `Asks the other system. If it cannot say, ${action}.`
    : `${action.charAt(0).toUpperCase()}${action.slice(1)}.`;
}

const UNITS = [
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 100],
] as const;

/** In the largest unit that says it exactly. */
function span(ms: number): string {
  const [unit, stepMs] = UNITS.find(([, step]) => ms % step === 0) ?? ["ms", 1];
  return `${ms / (unit === "s" ? 1000 : stepMs)} ${unit}`;
}
