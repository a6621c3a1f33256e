import type OpenAI from "openai";
import type { ChatMessage } from "../../model/messages.ts";
import type { FinishReason, Model, ModelReply, ModelRequest } from "../../model/model.ts";

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;

export interface OpenAIModelSettings
  extends Omit<Body, "messages" | "tools" | "tool_choice" | "stream" | "stream_options" | "n"> {
  /** Names another service that speaks this API. "openai" by default. */
  provider?: string;
}

const FINISH_REASONS: Partial<Record<string, FinishReason>> = {
  stop: "stop",
  tool_calls: "tool_calls",
  length: "length",
  content_filter: "content_filter",
};

/** A model for `runAgent`, over Chat Completions. The client's own retries are off for its requests. */
export function openaiModel(
  client: OpenAI,
  { provider = "openai", ...settings }: OpenAIModelSettings,
): Model {
  const { completions } = client.chat;
  const once = ({ signal }: ModelRequest) => ({ signal, maxRetries: 0 });
  return {
    provider,
    name: settings.model,
    generate: async (request) =>
      replyOf(await completions.create(bodyOf(settings, request), once(request))),
    async *stream(request) {
      const stream = completions.stream(
        { ...bodyOf(settings, request), stream: true, stream_options: { include_usage: true } },
        once(request),
      );
      for await (const { choices } of stream) {
        const text = choices[0]?.delta?.content || choices[0]?.delta?.refusal;
        yield text ? { type: "text", text } : { type: "progress" };
      }
      yield { type: "finish", reply: replyOf(await stream.finalChatCompletion()) };
    },
  };
}

function bodyOf(settings: OpenAIModelSettings, request: ModelRequest): Body {
  const { instructions, messages, tools, toolChoice, maxOutputTokens } = request;
  const body: Body = { ...settings, messages: messages.map(messageOf) };
  if (instructions) body.messages.unshift({ role: "system", content: instructions });
  if (tools.length > 0) {
    body.tools = tools.map((tool) => ({ type: "function", function: tool }));
    body.tool_choice = toolChoice;
  }
  if (maxOutputTokens !== undefined) {
    // Some compatible services know only the older name, and OpenAI refuses both at once.
    const limit = settings.max_tokens ? "max_tokens" : "max_completion_tokens";
    body[limit] = Math.min(maxOutputTokens, settings[limit] ?? Infinity);
  }
  return body;
}

function messageOf(message: ChatMessage): OpenAI.ChatCompletionMessageParam {
  const content = message.text;
  if (message.role === "user") return { role: "user", content };
  if (message.role === "tool") return { role: "tool", tool_call_id: message.callId, content };
  if (!message.toolCalls?.length) return { role: "assistant", content };
  return {
    role: "assistant",
    content: content || null,
    tool_calls: message.toolCalls.map(({ id, ...call }) => ({
      id,
      type: "function",
      function: call,
    })),
  };
}

function replyOf({ choices: [choice], usage, model }: OpenAI.ChatCompletion): ModelReply {
  if (!choice) throw new Error("The completion has no choices.");
  const { content, refusal, tool_calls } = choice.message;
  return {
    text: content || refusal || "",
    toolCalls: (tool_calls ?? []).flatMap((call) =>
      "function" in call
        ? { id: call.id, name: call.function.name, arguments: call.function.arguments }
        : [],
    ),
    finishReason: refusal ? "content_filter" : (FINISH_REASONS[choice.finish_reason] ?? "other"),
    usage: usage && { inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens },
    model,
  };
}
