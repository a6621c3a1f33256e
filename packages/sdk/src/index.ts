export { type AgentRun, step, type TraceAgentOptions, traceAgent } from "./agent/trace-agent.ts";
export { type TokenUsage, type TraceModelOptions, traceModel } from "./agent/trace-model.ts";
export type { JsonSchema } from "./arguments/json-schema.ts";
export { type LastGoodOptions, lastGood } from "./cache/last-good.ts";
export type { CacheStore } from "./cache/memory-store.ts";
export type {
  BreakerPolicy,
  ChainPolicy,
  RetryCapPolicy,
  RetryPolicy,
  StrategyPolicy,
} from "./chain/policy.ts";
export { type ReleaseProblem, releaseCheck } from "./check/release-check.ts";
export { classify } from "./classify/classify.ts";
export type { Classifier, Diagnosis, Failure } from "./classify/failure.ts";
export { ToolError, type ToolErrorOptions } from "./classify/tool-error.ts";
export { type Clock, systemClock } from "./clock.ts";
export type { ContractPolicy, QueueRetryPolicy, Situation } from "./contract/contract.ts";
export { type Drained, type DrainOptions, drain, type Retryable } from "./contract/retry-queue.ts";
export type {
  Action,
  Effect,
  FailureMode,
  Outcome,
  RunOutcome,
  SkipReason,
} from "./conventions.ts";
export { MODEL_CHAIN } from "./conventions.ts";
export { configureWrites, type WriteOptions } from "./journal/current-journal.ts";
export type { JsonValue } from "./json.ts";
export type {
  AssistantMessage,
  ChatMessage,
  ToolCall,
  ToolMessage,
  UserMessage,
} from "./model/messages.ts";
export type {
  FinishReason,
  Model,
  ModelChunk,
  ModelReply,
  ModelRequest,
  ToolOffer,
} from "./model/model.ts";
export type { ModelStrategy } from "./model/model-chain.ts";
export type { Message, Messages } from "./model-output/messages.ts";
export { readMore } from "./model-output/read-more.ts";
export { type ModelOutput, toModelOutput, toModelText } from "./model-output/to-model-output.ts";
export { type Agent, defineAgent } from "./run/define-agent.ts";
export type * from "./run/definition.ts";
export type * from "./run/result.ts";
export { runAgent } from "./run/run-agent.ts";
export { setClock } from "./runtime.ts";
export { type Feedback, sendFeedback } from "./server/feedback.ts";
export { sleep } from "./sleep.ts";
export { type Answer, empty, type Instant, partial, stale, weak } from "./tool/answer.ts";
export type { CallOptions } from "./tool/call-request.ts";
export { defineTool, defineUndeclaredTool, type Tool } from "./tool/define-tool.ts";
export type {
  AttemptContext,
  ItemKey,
  Items,
  Strategy,
  ToolDefinition,
} from "./tool/definition.ts";
export { type AnyTool, createRegistry, type Pins, type Registry } from "./tool/registry.ts";
export type * from "./tool/result.ts";
