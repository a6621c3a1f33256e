import type { Periods } from "../periods.ts";
import type { Finding, Metric } from "../schema.ts";
import type { Clock } from "../wording.ts";

export interface Setting {
  periods: Periods;
  clock: Clock;
}

/** A finding whose cause has yet to be read, which is done only for the most important. */
export interface Draft {
  finding: Finding;
  /** The bad calls beyond the usual, weighted by how much users feel them. */
  impact: number;
  explain?: () => Promise<{ cause: Finding["cause"]; sentences: string[] }>;
}

export const GRAVITY: Record<Metric, number> = {
  failure_rate: 1,
  run_failure_rate: 1,
  success_rate: 1,
  completeness: 0.7,
  fallback_rate: 0.4,
  failover_rate: 0.2,
  latency: 0.2,
};
