import type Anthropic from "@anthropic-ai/sdk";
import { parseArgumentText } from "../../arguments/parse-text.ts";
import { isRecord } from "../../json.ts";
import type { AssistantMessage, ChatMessage } from "../../model/messages.ts";
import { textBlock } from "../shared/reply.ts";

type Block = Anthropic.ContentBlockParam;

/**
 * The conversation as the Messages API takes it. Another model may have written part of it, and the
 * API refuses empty text, and call ids that repeat or hold other than letters, digits, `_` and `-`.
 */
export function toMessages(messages: readonly ChatMessage[], provider: string) {
  const turns: { role: "user" | "assistant"; content: Block[] }[] = [];
  const usedIds = new Set<string>();
  let unanswered: string[] = [];

  function add(role: "user" | "assistant", blocks: Block[]): void {
    const content = blocks.filter((block) => block.type !== "text" || block.text.trim() !== "");
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }

  function withUniqueId(block: Block): Block {
    if (block.type !== "tool_use") return block;
    const base = block.id.replace(/[^\w-]/g, "_") || "call";
    let id = base;
    for (let suffix = usedIds.size; usedIds.has(id); suffix++) id = `${base}_${suffix}`;
    usedIds.add(id);
    unanswered.push(id);
    return { ...block, id };
  }

  for (const message of messages) {
    if (message.role === "user") add("user", [textBlock(message.text)]);
    else if (message.role === "assistant") {
      unanswered = [];
      add("assistant", blocksOf(message, provider).map(withUniqueId));
    } else {
      const { callId, text: content, isError: is_error } = message;
      const tool_use_id = unanswered.shift() ?? callId;
      add("user", [{ type: "tool_result", tool_use_id, content, is_error }]);
    }
  }
  return turns;
}

function blocksOf({ text, toolCalls = [], providerData }: AssistantMessage, provider: string) {
  const original: unknown = providerData?.[provider];
  if (isBlocks(original)) {
    // A call that the run dropped has no result, and the API demands one.
    const isKept = (id: string) => toolCalls.some((call) => call.id === id);
    return original.filter((block) => block.type !== "tool_use" || isKept(block.id));
  }
  const calls = toolCalls.map(({ id, name, arguments: json }): Block => {
    const parsed = parseArgumentText(json);
    const isObject = !parsed.problem && isRecord(parsed.value) && !Array.isArray(parsed.value);
    return { type: "tool_use", id, name, input: isObject ? parsed.value : {} };
  });
  return [textBlock(text), ...calls];
}

function isBlocks(value: unknown): value is Block[] {
  return Array.isArray(value) && value.every((block) => typeof block?.type === "string");
}
