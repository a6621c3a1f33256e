/** What the queries take and return. Plain JSON, shared by the pages, the API and the CLI. */
import type { SpanView } from "@belay/ingest";
import type { FailureMode, Outcome, RunOutcome } from "@belay/sdk/conventions";
import type { AlertQueries } from "./alerts/views.ts";
import type { Charts, FailureKind } from "./charts/views.ts";
import type { FeedbackView } from "./feedback/views.ts";
import type { Lists } from "./lists/views.ts";
import type { MeetingQueries } from "./meeting/views.ts";
import type { ProjectSettings } from "./retention/views.ts";
import type { Reviews } from "./review/views.ts";
import type { Tunings } from "./tuner/views.ts";

export * from "./access/views.ts";
export * from "./alerts/views.ts";
export * from "./charts/views.ts";
export * from "./feedback/views.ts";
export * from "./handoffs/views.ts";
export * from "./lists/views.ts";
export * from "./meeting/views.ts";
export * from "./policies/views.ts";
export * from "./retention/views.ts";
export * from "./review/views.ts";
export * from "./tuner/views.ts";
export type { SpanView };

/** The start is included and the end is not. A missing end of the range is open. */
export interface RangeQuery {
  project: string;
  from?: Date;
  to?: Date;
}

export interface SeriesQuery extends RangeQuery {
  agent?: string;
  environment?: string;
  release?: string;
}

/** The range that was answered, snapped outward to whole minutes. ISO 8601; null where open. */
export interface EchoedRange {
  from: string | null;
  to: string | null;
}

export interface ProjectView {
  name: string;
  /** The starts of its earliest and latest traces, or their UTC days where only charts are left. */
  firstTraceAt: string | null;
  lastTraceAt: string | null;
}

export interface Summary extends EchoedRange {
  traces: number;
  spans: number;
  errorSpans: number;
  toolCalls: number;
  modelCalls: number;
  inputTokens: number;
  outputTokens: number;
}

/** Null where there is nothing to measure. */
export interface Latency {
  p50: number | null;
  p95: number | null;
  p99: number | null;
  mean: number | null;
}

/** A rate or mean with nothing to divide by is null, never zero. */
export interface CallFigures {
  calls: number;
  outcomes: Record<Outcome, number>;
  failureRate: number | null;
  fallbackActivations: number;
  fallbackActivationRate: number | null;
  fallbackServed: number;
  fallbackServedRate: number | null;
  staleCalls: number;
  /** How many of the calls report a completeness. */
  completenessReports: number;
  meanCompleteness: number | null;
  latencyMs: Latency;
  attempts: number;
  /** Attempts by failure mode, so failures that a fallback hid show too. */
  attemptFailures: Record<FailureMode, number>;
  /** Failed attempts that name no mode, as other instrumentations' do. */
  unclassifiedFailures: number;
  /** Calls in which any attempt failed that way. */
  callsWithFailure: Record<FailureKind, number>;
}

export interface ToolFigures extends CallFigures {
  name: string;
}

export interface ToolsQuery extends SeriesQuery {
  tool?: string;
  toolVersion?: string;
}

export interface ToolsView extends EchoedRange {
  /** Most called first. */
  tools: ToolFigures[];
  total: CallFigures;
}

export interface TimelineQuery extends ToolsQuery {
  from: Date;
  to: Date;
  /** The IANA zone whose midnights bound buckets of a day or more. UTC by default. */
  timeZone?: string;
}

export interface TimelineBucket {
  from: string;
  to: string;
  /** Null when nothing ran: a gap, not a zero. */
  figures: CallFigures | null;
}

export interface Timeline extends EchoedRange {
  /** The nominal width; the first and last bucket are cut to the range. */
  bucketMs: number;
  buckets: TimelineBucket[];
  total: CallFigures;
}

export interface TraceSummary {
  traceId: string;
  /** The name of its outermost run, or else of its topmost span. */
  name: string;
  agent: string | null;
  service: string;
  environment: string;
  release: string;
  sessionId: string | null;
  userId: string | null;
  tags: string[];
  request: string | null;
  response: string | null;
  startedAt: string;
  durationMs: number;
  /** Of its outermost run; null without one. */
  outcome: RunOutcome | null;
  /** From the latest feedback, or else from the run's output check. */
  success: boolean | null;
  /** False while no span without a parent has arrived. */
  hasRoot: boolean;
  spanCount: number;
  errorSpans: number;
  steps: number;
  toolCalls: number;
  failedCalls: number;
  /** Those of `failedCalls` that are writes with an unknown outcome. */
  unknownCalls: number;
  partialCalls: number;
  fallbackCalls: number;
  modelCalls: number;
  inputTokens: number;
  outputTokens: number;
}

export interface TraceDetail extends TraceSummary {
  /** In order of their start. */
  spans: SpanView[];
  /** Oldest first. */
  feedback: FeedbackView[];
}

export interface Queries extends AlertQueries, Charts, Lists, MeetingQueries, Reviews, Tunings {
  listProjects(): Promise<ProjectView[]>;
  getSettings(query: { project: string }): Promise<ProjectSettings>;
  getSummary(query: SeriesQuery): Promise<Summary>;
  getTools(query: ToolsQuery): Promise<ToolsView>;
  getTimeline(query: TimelineQuery): Promise<Timeline>;
  getTrace(query: { project: string; traceId: string }): Promise<TraceDetail | null>;
}
