import type { ContentMessage } from "@belay/ingest/content";
import { type Clipped, clipSaying, layOutJson } from "../payload.ts";

interface Message extends Clipped {
  speaker: string;
  /** A tool's result or a call's arguments, and not prose. */
  isData: boolean;
}

export interface Conversation {
  label: string;
  messages: Message[];
  /** How many were left out, after the first. */
  omitted: number;
}

const MAX_MESSAGES = 40;
const MAX_MESSAGE_LENGTH = 6000;
const SPEAKERS = { system: "System", user: "User", assistant: "Assistant", tool: "Tool result" };

/** A long one keeps its first message, which is the instructions as a rule, and its latest. */
export function toConversation(label: string, all: readonly ContentMessage[]): Conversation[] {
  const parts = all.flatMap(({ role, text, toolCalls, isError }) => [
    ...(text
      ? [{ speaker: isError ? "Tool error" : SPEAKERS[role], text, isData: role === "tool" }]
      : []),
    ...toolCalls.map((call) => ({
      speaker: `Calls ${call.name.slice(0, 200)}`,
      text: call.arguments || "{}",
      isData: true,
    })),
  ]);
  const omitted = Math.max(parts.length - MAX_MESSAGES, 0);
  const messages = parts.toSpliced(1, omitted).map((part) => {
    const isShortData = part.isData && part.text.length <= MAX_MESSAGE_LENGTH;
    const text = isShortData ? layOutJson(part.text) : part.text.trim();
    return { ...part, ...clipSaying(text, MAX_MESSAGE_LENGTH) };
  });
  return messages.length > 0 ? [{ label, messages, omitted }] : [];
}
