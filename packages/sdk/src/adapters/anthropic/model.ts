import type Anthropic from "@anthropic-ai/sdk";
import type { FinishReason, Model, ModelReply, ModelRequest } from "../../model/model.ts";
import { toMessages } from "./messages.ts";

type Body = Anthropic.MessageCreateParamsNonStreaming;

export interface AnthropicModelSettings
  extends Omit<Body, "messages" | "system" | "tools" | "tool_choice" | "stream"> {
  /** Names another service that speaks this API. "anthropic" by default. */
  provider?: string;
}

const FINISH_REASONS: Partial<Record<Anthropic.StopReason, FinishReason>> = {
  end_turn: "stop",
  stop_sequence: "stop",
  tool_use: "tool_calls",
  max_tokens: "length",
  model_context_window_exceeded: "length",
  pause_turn: "pause",
  refusal: "content_filter",
};

/** A model for `runAgent`. The client's own retries are off for its requests. */
export function anthropicModel(
  client: Anthropic,
  { provider = "anthropic", ...settings }: AnthropicModelSettings,
): Model {
  // With no stated timeout, the client refuses a large `max_tokens`. The run has its own deadline.
  const once = ({ signal }: ModelRequest) => ({ signal, maxRetries: 0, timeout: client.timeout });
  return {
    provider,
    name: settings.model,
    generate: async (request) =>
      replyOf(await client.messages.create(bodyOf(settings, provider, request), once(request))),
    async *stream(request) {
      const stream = client.messages.stream(bodyOf(settings, provider, request), once(request));
      const argumentTexts: string[] = [];
      for await (const event of stream) {
        if (event.type === "content_block_delta") {
          const { delta, index } = event;
          if (delta.type === "text_delta") {
            yield { type: "text", text: delta.text };
            continue;
          }
          if (delta.type === "input_json_delta")
            argumentTexts[index] = (argumentTexts[index] ?? "") + delta.partial_json;
        }
        yield { type: "progress" };
      }
      yield { type: "finish", reply: replyOf(await stream.finalMessage(), argumentTexts) };
    },
  };
}

function bodyOf(settings: AnthropicModelSettings, provider: string, request: ModelRequest): Body {
  const { instructions, messages, tools, toolChoice, maxOutputTokens = Infinity } = request;
  const { thinking } = settings;
  // The API wants more than the thinking budget.
  const leastTokens = thinking?.type === "enabled" ? thinking.budget_tokens + 1 : 1;
  const body: Body = {
    ...settings,
    max_tokens: Math.min(settings.max_tokens, Math.max(leastTokens, maxOutputTokens)),
    system: instructions,
    messages: toMessages(messages, provider),
  };
  if (tools.length > 0) {
    body.tools = tools.map(({ parameters, ...tool }) => ({
      ...tool,
      input_schema: { ...parameters, type: "object" },
    }));
    body.tool_choice = { type: toolChoice };
  }
  return body;
}

/** `argumentTexts` has what was streamed, by block: the client completes JSON that was cut off. */
function replyOf(message: Anthropic.Message, argumentTexts: string[] = []): ModelReply {
  const { content, stop_reason, usage, model } = message;
  const finishReason = (stop_reason && FINISH_REASONS[stop_reason]) ?? "other";
  const toolCalls = content.flatMap((block, index) => {
    if (block.type !== "tool_use") return [];
    const whole = JSON.stringify(block.input);
    // So does the API, for the block in which it ran out of tokens.
    const isCutOff = finishReason === "length" && index === content.length - 1;
    const text = argumentTexts[index] || (isCutOff ? whole.slice(0, -1) : whole);
    return { id: block.id, name: block.name, arguments: text };
  });
  const cachedTokens =
    (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);
  const isPlain = content.every(({ type }) => type === "text" || type === "tool_use");
  return {
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    toolCalls,
    finishReason,
    usage: { inputTokens: usage.input_tokens + cachedTokens, outputTokens: usage.output_tokens },
    model,
    // Signed thinking must come back unchanged, and in its place.
    providerData: isPlain ? undefined : JSON.parse(JSON.stringify(content)),
  };
}
