/** What the overview and the pages of an agent and a tool read. */
import type { Outcome, RunOutcome, SkipReason } from "@belay/sdk/conventions";
import type { FailureKind } from "../traces/passages.ts";
import type {
  CallFigures,
  EchoedRange,
  Latency,
  SeriesQuery,
  TimelineQuery,
  ToolsView,
} from "../views.ts";

export type { FailureKind };

export interface Period {
  from: string;
  to: string;
}

/** A trend has at most 30 periods, cut in UTC. Each list of values runs beside them. */
export interface Trends extends EchoedRange {
  periods: Period[];
}

export type TrendQuery = Omit<TimelineQuery, "timeZone">;

export interface ToolTrend {
  name: string;
  calls: number[];
  failureRate: (number | null)[];
  fallbackActivationRate: (number | null)[];
  p95Ms: (number | null)[];
}

export interface ToolTrends extends Trends {
  tools: ToolTrend[];
}

export interface ToolsWithTrends extends ToolsView {
  trends: ToolTrend[];
}

/** Counts what lies above `above` and no higher than `upTo`. */
export interface Bin {
  /** Null for no lower bound. */
  above: number | null;
  upTo: number;
  count: number;
}

export interface BreakerView {
  state: "open" | "closed";
  /** The start of the call that showed it. */
  at: string;
}

export interface StrategyFigures {
  name: string;
  /** These count calls. */
  reached: number;
  served: number;
  /** By how the last attempt failed, where the strategy did not serve. */
  failed: Record<FailureKind, number>;
  skipped: Record<SkipReason, number>;
  /** In which any attempt failed that way, even if a retry made it good. */
  callsWithFailure: Record<FailureKind, number>;
  trend: { reached: number[]; circuitOpen: number[] };
  /** These count attempts. */
  attempts: number;
  hedges: number;
  meanCompleteness: number | null;
  completeness: Bin[];
  latencyMs: Latency;
  latency: Bin[];
  /** The policy's, or else the longest that the latest attempts were given. */
  timeoutMs: number | null;
  /** As the latest calls found it. Null if it has none, or none of them came to it. */
  breaker: BreakerView | null;
}

export interface VersionFigures extends CallFigures {
  /** Empty where the spans name none. */
  version: string;
}

export interface ToolView extends Trends {
  name: string;
  /** In the order of the chain. Empty for another instrumentation's tool. */
  strategies: StrategyFigures[];
  /** The highest first. The query's `toolVersion` does not narrow them. */
  versions: VersionFigures[];
  /** The hash of the policy that the latest call ran under. */
  policy: string | null;
}

export interface ErrorExample {
  traceId: string;
  spanId: string;
  tool: string;
  startedAt: string;
  outcome: Outcome;
}

export interface ErrorGroupView {
  id: number;
  /** With its variable parts masked. */
  message: string;
  tools: string[];
  calls: number;
  /** In these tools, at any time and under any labels. */
  firstSeenAt: string;
  trend: number[];
  /** The latest calls in the range, newest first. */
  examples: ErrorExample[];
}

export interface ErrorGroups extends Trends {
  /** The 50 with the most calls. */
  groups: ErrorGroupView[];
  totalGroups: number;
}

export interface RunFigures {
  runs: number;
  /** The traces in which it is the outermost agent. */
  traces: number;
  outcomes: Record<RunOutcome, number>;
  /** By the latest feedback on a run's trace, or else by its output check. */
  successes: number;
  nonSuccesses: number;
  /** Over the runs that have either. */
  successRate: number | null;
  durationMs: Latency;
  steps: number;
  stepsPerRun: number | null;
  toolCalls: number;
  modelCalls: number;
  /** Model calls that a model other than the first answered. */
  failovers: number;
  failoverRate: number | null;
  inputTokens: number;
  outputTokens: number;
}

export interface AgentFigures extends RunFigures {
  name: string;
}

export interface AgentsView extends EchoedRange {
  /** Most runs first. */
  agents: AgentFigures[];
}

export interface ModelFigures {
  name: string;
  calls: number;
  errors: number;
  inputTokens: number;
  outputTokens: number;
  latencyMs: Latency;
}

/** The attempts at one model of an agent's chain. */
export interface FailoverFigures {
  name: string;
  attempts: number;
  answered: number;
  failures: Record<FailureKind, number>;
  latencyMs: Latency;
}

export interface AgentView extends EchoedRange {
  name: string;
  bucketMs: number;
  buckets: (Period & { figures: RunFigures | null })[];
  total: RunFigures;
  /** Most called first. */
  models: ModelFigures[];
  /** In the order of the chain. */
  failover: FailoverFigures[];
}

export type AgentQuery = Omit<TimelineQuery, "tool" | "toolVersion"> & { agent: string };

export interface Charts {
  getToolTrends(query: TrendQuery): Promise<ToolTrends>;
  getToolsWithTrends(query: TrendQuery): Promise<ToolsWithTrends>;
  getTool(query: TrendQuery & { tool: string }): Promise<ToolView>;
  getErrorGroups(query: TrendQuery): Promise<ErrorGroups>;
  getAgents(query: SeriesQuery): Promise<AgentsView>;
  getAgent(query: AgentQuery): Promise<AgentView>;
}
