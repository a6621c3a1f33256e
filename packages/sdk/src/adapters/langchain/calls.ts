import { AIMessage, ToolMessage } from "@langchain/core/messages";
import type { ToolRunnableConfig } from "@langchain/core/tools";
import { isRecord } from "../../json.ts";
import { callOptions, type SessionOption } from "../shared/library-call.ts";
import { Refusal } from "../shared/refusal.ts";
import type { TextReply } from "../shared/reply.ts";

export type Session = SessionOption<ToolRunnableConfig>;

export function optionsOf(session: Session, config: ToolRunnableConfig = {}) {
  const { signal, toolCall, context, configurable } = config;
  const thread: unknown = configurable?.thread_id;
  const sessionId = thread === undefined ? undefined : String(thread);
  // The graph's task, which has the same name when a checkpoint is resumed or replayed.
  const task: unknown = configurable?.checkpoint_ns;
  const turn = typeof task === "string" && task !== "" ? task : toolCall;
  return callOptions({ signal, callId: toolCall?.id, turn, context, sessionId }, session, config);
}

/**
 * LangChain completes the JSON of a streamed call that was cut off, and would run it. This gives
 * such a call's arguments as they came, or with their end taken off again.
 */
export function cutOffArguments(config: ToolRunnableConfig = {}): string | undefined {
  const state = "state" in config ? config.state : undefined;
  const messages: unknown[] =
    isRecord(state) && Array.isArray(state.messages) ? state.messages : [];
  const asking = messages.findLast((message) => AIMessage.isInstance(message));
  const last = asking?.tool_calls?.at(-1);
  if (!asking || !last || last.id !== config.toolCall?.id) return undefined;

  const raw = asking.additional_kwargs.tool_calls?.findLast(({ id }) => id === last.id);
  const text = raw?.function.arguments;
  if (text !== undefined) return Refusal.ofText(text) && text;
  const { finish_reason, stop_reason }: Record<string, unknown> = {
    ...asking.additional_kwargs,
    ...asking.response_metadata,
  };
  const ranOut = finish_reason === "length" || stop_reason === "max_tokens";
  return ranOut ? JSON.stringify(last.args).slice(0, -1) : undefined;
}

export function messageOf(
  name: string,
  { text, isError }: TextReply,
  config?: ToolRunnableConfig,
): ToolMessage | string {
  const id = config?.toolCall?.id;
  const status = isError ? "error" : "success";
  return id ? new ToolMessage({ name, tool_call_id: id, content: text, status }) : text;
}
