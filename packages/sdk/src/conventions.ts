/** Every attribute name and outcome word that Belay emits. The server reads them from here too. */

export const OUTCOMES = [
  "ok",
  "partial",
  "empty",
  "failed",
  "unknown",
  "invalid",
  "cancelled",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const FAILURE_MODES = [
  "transient",
  "permanent",
  "timeout",
  "rate_limited",
  "partial",
] as const;
export type FailureMode = (typeof FAILURE_MODES)[number];

export const RUN_OUTCOMES = [
  "completed",
  "budget_exceeded",
  "handed_off",
  "needs_input",
  "failed",
  "cancelled",
] as const;
export type RunOutcome = (typeof RUN_OUTCOMES)[number];

export const SKIP_REASONS = ["budget", "circuit_open", "condition"] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export const ACTIONS = ["retry_once", "report_gap", "handoff", "queue_retry"] as const;
export type Action = (typeof ACTIONS)[number];

export type Effect = "read" | "write";

/** The instrumentation scope of the SDK's spans. */
export const SCOPE_NAME = "@belay/sdk";
/** Names the project of an ingest request that has no API key. */
export const PROJECT_HEADER = "x-belay-project";
export const DEFAULT_PROJECT = "default";
export const DEMO_PROJECT = "demo";
export const DEFAULT_URL = "http://127.0.0.1:4318";

/** Values of `gen_ai.operation.name`. */
export const Operation = { run: "invoke_agent", model: "chat", call: "execute_tool" } as const;

/** What a fault rule calls the chain of an agent's models, in place of a tool's name. */
export const MODEL_CHAIN = "belay.model";

/** The event on a call for each strategy that did not start. */
export const SKIP_EVENT = "belay.skip";

export const Attr = {
  operation: "gen_ai.operation.name",
  agentName: "gen_ai.agent.name",
  sessionId: "gen_ai.conversation.id",
  userId: "user.id",
  inputMessages: "gen_ai.input.messages",
  outputMessages: "gen_ai.output.messages",
  runOutcome: "belay.run.outcome",
  runSuccess: "belay.run.success",
  /** Why `runAgent` stopped early. */
  stopReason: "belay.run.stop_reason",
  tags: "belay.tags",
  step: "belay.step",

  provider: "gen_ai.provider.name",
  requestModel: "gen_ai.request.model",
  responseModel: "gen_ai.response.model",
  finishReasons: "gen_ai.response.finish_reasons",
  inputTokens: "gen_ai.usage.input_tokens",
  outputTokens: "gen_ai.usage.output_tokens",

  toolName: "gen_ai.tool.name",
  toolCallId: "gen_ai.tool.call.id",
  toolArguments: "gen_ai.tool.call.arguments",
  toolResult: "gen_ai.tool.call.result",
  toolVersion: "belay.tool.version",
  effect: "belay.effect",
  outcome: "belay.outcome",
  failure: "belay.failure",
  completeness: "belay.completeness",
  stale: "belay.stale",
  fallbackActivated: "belay.fallback.activated",
  fallbackServed: "belay.fallback.served",
  /** Every fallback with a part in the data. `servedBy` names only the first source of a merge. */
  servingFallbacks: "belay.fallback.served_by",
  servedBy: "belay.served_by",
  budgetMs: "belay.budget_ms",
  policy: "belay.policy",
  modelOutput: "belay.model_output",
  action: "belay.action",
  handoffId: "belay.handoff.id",
  /** The write was not sent, because it repeated an earlier one. */
  repeat: "belay.repeat",

  attemptTool: "belay.tool",
  strategy: "belay.strategy",
  tier: "belay.tier",
  attempt: "belay.attempt",
  timeoutMs: "belay.timeout_ms",
  /** The wait that came before this attempt. */
  backoffMs: "belay.backoff_ms",
  /** The wait that this attempt's failure asked for. */
  retryAfterMs: "belay.retry_after_ms",
  hedge: "belay.hedge",
  breaker: "belay.breaker",
  skipReason: "belay.skip.reason",

  errorType: "error.type",
  serviceName: "service.name",
  release: "service.version",
  environment: "deployment.environment.name",
} as const;

/** The SDK records these through the OpenTelemetry API, and the server exposes the same names. */
export const Metric = {
  attempts: "agent_tool_executions_total",
  completeness: "agent_tool_completeness_score",
  latency: "agent_chain_latency_seconds",
  activations: "agent_fallback_activations_total",
  skips: "agent_strategy_skips_total",
} as const;

export const COMPLETENESS_BOUNDS = [0, 0.25, 0.5, 0.75, 0.9, 0.95, 1] as const;
export const LATENCY_BOUNDS_SECONDS = [0.1, 0.5, 1, 2, 5, 10, 30] as const;
