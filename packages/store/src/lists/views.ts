import type { FailureMode, Outcome, RunOutcome, SkipReason } from "@belay/sdk/conventions";
import type { EchoedRange, SeriesQuery, TraceSummary } from "../views.ts";

/** How a call met a strategy. `reached` is `tried` or `skipped`; one that `failed` did not serve. */
export const STAGES = ["reached", "tried", "served", "failed", "skipped"] as const;
export const FEEDBACK_FILTERS = ["positive", "negative", "any", "none"] as const;

/** One request searches the spans of no more rows than hold this many, or else of one row. */
export const SCAN_LIMIT_SPANS = 10_000;

/** All must hold of one call. Every `min` is excluded and every `max` included, as in histograms. */
export interface CallFilters {
  tool?: string;
  toolVersion?: string;
  outcome?: Outcome[];
  fallback?: boolean;
  fallbackServed?: boolean;
  stale?: boolean;
  /** The id of a group. */
  errorGroup?: number;
  minCompleteness?: number;
  maxCompleteness?: number;
  /** Narrows `stage`, `failure`, `failedAs` and `skip` to one strategy. Alone, it must have been tried. */
  strategy?: string;
  stage?: (typeof STAGES)[number];
  /** Of any attempt, so failures that a retry or fallback made good are found too. */
  failure?: FailureMode | "unclassified";
  /** Of the last attempt of a strategy that did not serve. */
  failedAs?: FailureMode | "unclassified";
  skip?: SkipReason;
}

export interface TraceFilters {
  /** Words in the summary text, or the id of a trace or span. */
  q?: string;
  runOutcome?: RunOutcome[];
  /** By the latest feedback, or else by the run's output check. */
  success?: boolean;
  feedback?: (typeof FEEDBACK_FILTERS)[number];
  /** Whether another model had to answer for the first. */
  failover?: boolean;
  user?: string;
  session?: string;
  tag?: string;
  /** An agent that took part, nested or not. */
  withAgent?: string;
}

/** These have no index, and are looked for in the stored spans. */
export interface SpanFilters {
  /** `key` or `key=value`. */
  attribute?: string;
  payload?: string;
}

/** All must hold of one attempt, of `strategy` if that is given. */
export interface AttemptFilters {
  attemptMinMs?: number;
  attemptMaxMs?: number;
  attemptMinCompleteness?: number;
  attemptMaxCompleteness?: number;
}

export interface ListQuery extends SeriesQuery, CallFilters, TraceFilters, SpanFilters {
  /** Of the call in a list of calls, and otherwise of the trace. */
  minMs?: number;
  maxMs?: number;
  order?: "newest" | "oldest";
  limit?: number;
  cursor?: string;
}

export type CallsQuery = ListQuery & AttemptFilters;

export interface ListPage extends EchoedRange {
  nextCursor: string | null;
  /** Set when a scan met its limit before the page was full: the start of the last row it read. */
  scanStoppedAt: string | null;
}

export interface ListCount extends EchoedRange {
  count: number;
  /** False when counting stopped at a limit, so that there may be more. */
  exact: boolean;
}

export interface TracePage extends ListPage {
  traces: TraceSummary[];
}

export interface CallSummary {
  traceId: string;
  spanId: string;
  tool: string;
  toolVersion: string;
  agent: string;
  environment: string;
  release: string;
  sessionId: string | null;
  /** What its trace was asked. */
  request: string | null;
  step: number | null;
  startedAt: string;
  durationMs: number;
  outcome: Outcome;
  failure: FailureMode | null;
  completeness: number | null;
  stale: boolean;
  fallbackActivated: boolean;
  fallbackServed: boolean;
  servedBy: string | null;
  errorGroup: string | null;
  errorGroupId: number | null;
  /** In order. Empty for other instrumentations' calls. */
  attempts: { strategy: string; outcome: Outcome; failure: FailureMode | null }[];
  skips: { strategy: string; reason: SkipReason }[];
}

export interface CallPage extends ListPage {
  calls: CallSummary[];
}

/** Of all the session's traces in the range, whether or not each matches the filters. */
export interface SessionSummary {
  sessionId: string;
  /** These three are its first trace's. */
  agent: string | null;
  userId: string | null;
  request: string | null;
  startedAt: string;
  lastTraceAt: string;
  traces: number;
  /** Those whose run failed or ran out of budget. */
  failedTraces: number;
  toolCalls: number;
  failedCalls: number;
  /** Those of `failedCalls` that are writes with an unknown outcome. */
  unknownCalls: number;
  partialCalls: number;
  fallbackCalls: number;
  inputTokens: number;
  outputTokens: number;
}

export interface SessionPage extends ListPage {
  sessions: SessionSummary[];
}

/** Every name that the project has used, in order. */
export type FilterOptions = Record<
  "agents" | "environments" | "releases" | "tools" | "toolVersions" | "strategies",
  string[]
>;

export interface Lists {
  listTraces(query: ListQuery): Promise<TracePage>;
  listCalls(query: CallsQuery): Promise<CallPage>;
  listSessions(query: ListQuery): Promise<SessionPage>;
  countTraces(query: ListQuery): Promise<ListCount>;
  countCalls(query: CallsQuery): Promise<ListCount>;
  countSessions(query: ListQuery): Promise<ListCount>;
  getFilterOptions(query: { project: string }): Promise<FilterOptions>;
}
