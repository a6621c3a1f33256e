import { formatDuration } from "../numbers.ts";

export const OBJECTIVE_KINDS = ["tool", "agent"] as const;
export const OBJECTIVE_METRICS = ["success", "fallback_rate", "completeness", "latency"] as const;

export interface Objective {
  kind: (typeof OBJECTIVE_KINDS)[number];
  name: string;
  metric: (typeof OBJECTIVE_METRICS)[number];
  /** A share between 0 and 1: the most for a fallback rate, and the least for the others. */
  target: number;
  /** For latency: the target is the share that takes no longer than this. */
  thresholdMs: number | null;
}

/** Calls or runs. An answer that is 80% complete is a fifth of a bad one. */
export interface Events {
  total: number;
  bad: number;
}

export const badShare = ({ total, bad }: Events) => (total > 0 ? bad / total : 0);

/** The share of events that may be bad. */
export const budgetOf = ({ metric, target }: Objective) =>
  metric === "fallback_rate" ? target : 1 - target;

/** The figure to set beside the target. */
export function attainmentOf({ metric }: Objective, events: Events): number | null {
  if (events.total <= 0) return null;
  return metric === "fallback_rate" ? badShare(events) : 1 - badShare(events);
}

/** An agent's fallbacks and completeness are those of its tool calls. */
export const unitOf = ({ kind, metric }: Objective) =>
  kind === "agent" && (metric === "success" || metric === "latency") ? "run" : "call";

const exact = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 3 });

/** Such as "99.5% of calls succeed". */
export function describeObjective(objective: Objective): string {
  const [target, units] = [exact.format(objective.target), `${unitOf(objective)}s`];
  return {
    success: `${target} of ${units} succeed`,
    fallback_rate: `At most ${target} of ${units} fall back`,
    completeness: `Answers are ${target} complete`,
    latency: `${target} of ${units} finish within ${formatDuration(objective.thresholdMs)}`,
  }[objective.metric];
}
