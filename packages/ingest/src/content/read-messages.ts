import { isRecord } from "../is-record.ts";
import { speakerOf } from "../message-text.ts";
import { looksLikeJson, unwrapJson } from "./embedded-json.ts";
import {
  asText,
  type ContentToolCall,
  callIdOf,
  marksError,
  type Part,
  pick,
  readCall,
  readPart,
  resultText,
} from "./message-parts.ts";

export type Role = "system" | "user" | "assistant" | "tool";

export interface ContentMessage {
  role: Role;
  text: string;
  toolCalls: ContentToolCall[];
  /** Of a tool's message: the call that it answers, and whether that failed. */
  callId?: string;
  isError?: boolean;
}

const MAX_DEPTH = 8;
const ROLES: [RegExp, Role][] = [
  [/^(system|developer)/i, "system"],
  [/^(user|human)/i, "user"],
  [/^(assistant|ai|model)/i, "assistant"],
  [/^(tool|function)/i, "tool"],
];
/** Where a provider's request or response keeps its messages. */
const CONTAINERS = ["messages", "contents", "choices", "generations", "message", "content"];

/** The conversation in a value, or nothing if it is data. Bare text is taken to be `role`'s. */
export function readMessages(
  content: unknown,
  role: Role,
  depth = 0,
): ContentMessage[] | undefined {
  const value = unwrapJson(content);
  if (depth > MAX_DEPTH) return undefined;
  if (typeof value === "string") {
    // JSON that did not parse was cut short by its sender.
    return value === "" || looksLikeJson(value) ? undefined : assemble(role, [{ text: value }]);
  }
  if (Array.isArray(value)) return readList(value.flat(), role, depth);
  if (!isRecord(value)) return undefined;
  if (speakerOf(value) !== undefined) return readMessage(value, role);

  const isCompletion = value.object === "response" || "model" in value;
  const inner = pick(value, ...CONTAINERS, "prompt", ...(isCompletion ? ["output", "input"] : []));
  // A lone text among other fields is data, unless the fields are a model's settings.
  if (typeof inner === "string" && !isCompletion && !("prompt" in value)) return undefined;
  const messages = readMessages(inner, role, depth + 1);
  const config = isRecord(value.config) ? value.config : {};
  const system = readMessages(value.system ?? config.system_instruction, "system", depth + 1);
  return messages && [...(system ?? []), ...messages];
}

function readList(items: unknown[], role: Role, depth: number): ContentMessage[] | undefined {
  const messages: ContentMessage[] = [];
  for (const item of items) {
    const isMessage = isRecord(item) && (speakerOf(item) !== undefined || "message" in item);
    const part = isMessage ? undefined : readPart(item);
    const read = part ? assemble(role, [part]) : readMessages(item, role, depth + 1);
    if (!read) return undefined;
    for (const message of read) messages.push(message);
  }
  return messages.length > 0 ? messages : undefined;
}

function readMessage(outer: Record<string, unknown>, fallback: Role): ContentMessage[] {
  const speaker = speakerOf(outer) ?? "";
  const [, role = fallback] = ROLES.find(([pattern]) => pattern.test(speaker)) ?? [];
  // LangChain serialises a message's fields under one of these.
  const message = [outer.kwargs, outer.data].find(isRecord) ?? outer;
  const content = pick(message, "parts", "content", "contents", "text") ?? [];
  const parts = partsOf(content);
  if (role === "tool" && !parts.some((part) => "result" in part)) {
    const result = resultText(content);
    return assemble(role, [{ result, callId: callIdOf(message), isError: marksError(message) }]);
  }
  const listed = unwrapJson(pick(message, "tool_calls", "toolCalls"));
  const calls = Array.isArray(listed) ? listed.filter(isRecord).map(readCall) : [];
  // LangChain lists a call that is also among the parts.
  const hasCalls = parts.some((part) => "call" in part);
  return assemble(role, hasCalls ? parts : [...parts, ...calls.map((call) => ({ call }))]);
}

function partsOf(content: unknown): Part[] {
  const list = unwrapJson(content);
  if (!Array.isArray(list)) return [{ text: asText(content) }];
  const parts = list.map((item) => readPart(item));
  // Text that only looks like a list of parts stays whole.
  const isText = typeof content === "string" && !(list.every(isRecord) && parts.every(Boolean));
  return isText ? [{ text: content }] : parts.map((part, at) => part ?? { text: asText(list[at]) });
}

/** Each result becomes a message of its own, whoever's message it came in. */
function assemble(role: Role, parts: Part[]): ContentMessage[] {
  const results = parts.flatMap((part): ContentMessage[] => {
    if (!("result" in part)) return [];
    const { result: text, ...outcome } = part;
    return [{ role: "tool", text, toolCalls: [], ...outcome }];
  });
  const text = parts.flatMap((part) => ("text" in part && part.text ? part.text : [])).join("\n");
  const toolCalls = parts.flatMap((part) => ("call" in part ? part.call : []));
  if (!text && toolCalls.length === 0) return results;
  return [...results, { role: toolCalls.length > 0 ? "assistant" : role, text, toolCalls }];
}
