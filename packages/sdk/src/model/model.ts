import type { TokenUsage } from "../agent/trace-model.ts";
import type { JsonSchema } from "../arguments/json-schema.ts";
import type { JsonValue } from "../json.ts";
import type { ChatMessage, ToolCall } from "./messages.ts";

/** All that a run needs of a model. It makes one request and throws what its client throws: the chain retries. */
export interface Model {
  /** As `gen_ai.provider.name` has it, such as "openai". */
  readonly provider: string;
  readonly name: string;
  generate(request: ModelRequest): PromiseLike<ModelReply>;
  /** Used in place of `generate` when the caller wants text as it comes. */
  stream?(request: ModelRequest): AsyncIterable<ModelChunk>;
}

export interface ModelRequest {
  instructions: string | undefined;
  messages: readonly ChatMessage[];
  tools: readonly ToolOffer[];
  /** `none` for a closing summary. The tools are still listed, since earlier messages name them. */
  toolChoice: "auto" | "none";
  /** Set when the token budget leaves little room. */
  maxOutputTokens: number | undefined;
  signal: AbortSignal;
}

export interface ToolOffer {
  name: string;
  description: string;
  parameters: JsonSchema;
}

/** `pause`: the provider stopped a long turn and goes on when asked. `content_filter` covers refusals. */
export const FINISH_REASONS = [
  "stop",
  "tool_calls",
  "length",
  "pause",
  "content_filter",
  "other",
] as const;
export type FinishReason = (typeof FINISH_REASONS)[number];

export interface ModelReply {
  text: string;
  toolCalls: ToolCall[];
  finishReason: FinishReason;
  /** `inputTokens` includes those read from a cache. */
  usage?: TokenUsage;
  /** The exact model that answered, where the provider says. */
  model?: string;
  /** What the provider must be sent back with this message, such as signed reasoning. */
  providerData?: JsonValue;
}

export type ModelChunk =
  | { type: "text"; text: string }
  /** Anything else that shows the stream is alive, such as reasoning or part of a call. */
  | { type: "progress" }
  /** The last chunk, with the whole reply. A stream that ends without it has failed. */
  | { type: "finish"; reply: ModelReply };
