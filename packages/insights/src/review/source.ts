/** What a review reads. Lists of ranges are in order and do not overlap; answers run beside them. */
import type { Histogram } from "../statistics/histogram.ts";
import type { Range } from "./periods.ts";
import type { Counts, Sums } from "./sums.ts";

export interface Subject {
  kind: "tool" | "agent";
  name: string;
}

/** One call, or one trace of an agent. */
export interface Observation extends Counts {
  atMs: number;
  /** Stands for its session, or without one for its trace. */
  session: number;
  /** As the histograms round it. */
  durationMs: number;
}

export interface Window extends Range {
  limit: number;
}

/** One strategy of a tool, or one model of an agent. */
export interface Link {
  name: string;
  /** The calls that tried it or found its breaker open. */
  reached: number;
  attempts: number;
  totalMs: number;
  /** Calls that met each failure mode here, or `circuit_open`. */
  troubles: Record<string, number>;
}

/** How a strategy did in the calls that tried it or found its breaker open. */
export interface Tried {
  reached: number;
  /** Calls that it failed to serve, by its last failure or `circuit_open`. */
  unserved: Record<string, number>;
}

export interface Breakdown {
  releases: Map<string, Sums[]>;
  versions: Map<string, Sums[]>;
  /** Each in the order of the chain. */
  chains: Link[][];
}

export interface ReviewSource {
  /** Of every tool or agent, or of those that are named, by name. */
  totals(kind: Subject["kind"], ranges: Range[], names?: string[]): Promise<Map<string, Sums[]>>;
  /** The earliest of each window, up to its limit. */
  observe(subject: Subject, windows: Window[]): Promise<Observation[]>;
  breakdown(subject: Subject, ranges: Range[]): Promise<Breakdown>;
  /** A row for each of `strategies`. */
  tried(strategies: { tool: string; name: string }[], ranges: Range[]): Promise<Tried[][]>;
}

export interface StrategyFacts extends Link, Tried {
  isCache: boolean;
  dependsOn: string | undefined;
  budgetSkips: number;
  failedAttempts: number;
  timeouts: number;
  lostMs: number;
  latency: Histogram;
  timeoutMs: number | undefined;
  /** The hash of the policy that sets the timeout, and the strategy's place in it. */
  place: { policy: string; tier: number } | undefined;
  /** Zero where its policy names no price. */
  cost: { before: number; after: number };
}

export interface ToolFacts {
  fallbackServed: number;
  stale: number;
  partial: number;
  /** Calls that met each failure mode. */
  troubles: Record<string, number>;
  /** In the order of the chain. Empty for another instrumentation's tool. */
  strategies: StrategyFacts[];
}

/** One agent's calls of one tool. */
export interface ToolUse {
  tool: string;
  settled: number;
  failed: number;
  /** Calls that failed, or would have without a fallback. */
  primaryFailed: number;
}

export interface AgentFacts {
  name: string;
  runs: number;
  runsWithFailedCall: number;
  tools: ToolUse[];
  budgetsSpent: number;
  modelCalls: number;
  inputTokens: number;
  outputTokens: number;
  failedModelAttempts: number;
  lostMs: number;
  invalidCalls: number;
}

export interface ErrorFacts {
  id: number;
  tool: string;
  message: string;
  count: number;
  /** Of the earliest call that is still kept. */
  firstSeenAtMs: number;
  /** The rollups have it before the period. They outlive the calls. */
  isKnown: boolean;
}

export interface HandoffFacts {
  queues: { queue: string; count: number; oldestAtMs: number }[];
  /** How many are older than each of `HANDOFF_AGES`. */
  olderThan: number[];
  unknownWriteCount: number;
  unknownWrites: {
    id: string;
    tool: string;
    arguments: string;
    state: string;
    claimedBy: string | null;
    createdAt: string;
  }[];
}

/** Of the period under review. They are reported as they are, with no test. */
export interface Facts {
  tools: Map<string, ToolFacts>;
  agents: AgentFacts[];
  /** Most calls first. Has each tool's commonest, and those that may be new. */
  errors: ErrorFacts[];
  handoffs: HandoffFacts;
}
