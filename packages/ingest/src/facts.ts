import type { FailureMode, Outcome, RunOutcome, SkipReason } from "@belay/sdk/conventions";

/**
 * What one span says of itself, in one vocabulary for every dialect. Anything that depends on
 * other spans (its agent, whether it only wraps another) is worked out by the store.
 */
export type SpanFact = RunFact | StepFact | ModelFact | CallFact | AttemptFact | OtherFact;

interface BaseFact {
  /** Lower-case hex. */
  spanId: string;
  parentSpanId: string | undefined;
  name: string;
  /** Whole microseconds since the epoch, which a number holds exactly. */
  startUs: number;
  /** Never negative. */
  durationNs: number;
  /** The span's status is ERROR. */
  isError: boolean;
  /** The start of the status message, or else of the exception's. */
  errorMessage: string | undefined;
  /** From the resource; empty when it names none. */
  service: string;
  environment: string;
  release: string;
  /** Only where the span names one itself. */
  agent: string | undefined;
  sessionId: string | undefined;
  userId: string | undefined;
}

export interface RunFact extends BaseFact {
  role: "run";
  agent: string;
  outcome: RunOutcome;
  success: boolean | undefined;
  tags: readonly string[];
}

export interface StepFact extends BaseFact {
  role: "step";
  step: number | undefined;
}

export interface ModelFact extends BaseFact {
  role: "model";
  model: string;
  inputTokens: number;
  outputTokens: number;
}

interface Verdict {
  outcome: Outcome;
  failure: FailureMode | undefined;
  /** From 0 to 1. Only spans in Belay's own conventions report it. */
  completeness: number | undefined;
}

export interface CallFact extends BaseFact, Verdict {
  role: "call";
  /** It follows Belay's conventions, so its attempts have spans. Otherwise one is implied. */
  native: boolean;
  tool: string;
  toolVersion: string;
  callId: string | undefined;
  isWrite: boolean;
  stale: boolean;
  fallbackActivated: boolean;
  fallbackServed: boolean;
  servedBy: string | undefined;
  /** Every fallback with a part in the data, where the span lists any. */
  servingFallbacks?: readonly string[];
  policy: string | undefined;
  skips: readonly { strategy: string; reason: SkipReason }[];
}

export interface AttemptFact extends BaseFact, Verdict {
  role: "attempt";
  /** Absent on a model's attempt. */
  tool: string | undefined;
  strategy: string;
  tier: number;
  attempt: number;
  hedge: boolean;
  timeoutMs: number | undefined;
  backoffMs: number | undefined;
  retryAfterMs: number | undefined;
}

export interface OtherFact extends BaseFact {
  role: "other";
}
