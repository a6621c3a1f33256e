import { isRecord, type JsonValue } from "../json.ts";

/** One message of a conversation. It is plain JSON, and the same for every provider. */
export type ChatMessage = UserMessage | AssistantMessage | ToolMessage;

export interface UserMessage {
  role: "user";
  text: string;
}

export interface AssistantMessage {
  role: "assistant";
  text: string;
  toolCalls?: ToolCall[];
  /** The reply's `providerData`, by provider, so that after a failover each finds only its own. */
  providerData?: Record<string, JsonValue>;
}

/** There is one for each call of the assistant message before it, in the same order. */
export interface ToolMessage {
  role: "tool";
  callId: string;
  tool: string;
  /** What `toModelText` gave. */
  text: string;
  isError: boolean;
}

export interface ToolCall {
  /** The model's own. It need not be unique. */
  id: string;
  name: string;
  /** JSON text, just as the model wrote it. */
  arguments: string;
}

export function isChatMessage(value: unknown): value is ChatMessage {
  if (!isRecord(value) || typeof value.text !== "string") return false;
  const { role, toolCalls = [] } = value;
  if (role === "assistant") return Array.isArray(toolCalls) && toolCalls.every(isToolCall);
  if (role === "tool") return typeof value.callId === "string" && typeof value.tool === "string";
  return role === "user";
}

export function isToolCall(value: unknown): value is ToolCall {
  return (
    isRecord(value) && [value.id, value.name, value.arguments].every((f) => typeof f === "string")
  );
}
