/** The parts of a message, as OpenTelemetry, the providers and the frameworks each spell them. */
import { isRecord } from "../is-record.ts";
import { unwrapJson } from "./embedded-json.ts";

export interface ContentToolCall {
  id: string | undefined;
  name: string;
  /** JSON text, as a rule. */
  arguments: string;
}

export type Part =
  | { text: string }
  | { call: ContentToolCall }
  | { result: string; callId: string | undefined; isError: boolean };

type Json = Record<string, unknown>;

const MAX_DEPTH = 8;
const CALL_TYPE = /^(tool[_-]?(call|use)|function(_call)?)$/i;
const RESULT_TYPE = /^(tool[_-]?(call_response|result)|function_call_(output|result))$/i;
const CALL_ID_KEYS = [
  "tool_call_id",
  "toolCallId",
  "tool_use_id",
  "toolUseId",
  "call_id",
  "callId",
];

/** Nothing if the value is data, and no part of a message. */
export function readPart(part: unknown): Part | undefined {
  if (typeof part === "string") return { text: part };
  if (!isRecord(part)) return undefined;
  const type = typeof part.type === "string" ? part.type : "";

  // Bedrock and Gemini tell a part by its key, and the others by its type.
  const isCall = CALL_TYPE.test(type) || (type === "" && "toolName" in part);
  const call = isCall ? part : pick(part, "toolUse", "function_call", "functionCall");
  if (isRecord(call)) return { call: readCall(call) };
  const result = RESULT_TYPE.test(type)
    ? part
    : pick(part, "toolResult", "function_response", "functionResponse");
  if (isRecord(result)) {
    const output = pick(result, "response", "result", "output", "content");
    const isError = marksError(result) || (isRecord(output) && marksError(output));
    return { result: resultText(output), callId: callIdOf(result), isError };
  }

  if (type === "") return isBareText(part) ? { text: part.text } : undefined;
  const text = pick(part, "text", "content", "thinking");
  if (/reasoning|thinking/.test(type)) return { text: `[reasoning] ${asText(text)}`.trim() };
  if (typeof text === "string" && type.endsWith("text")) return { text };
  return /image|audio|video|file|document|blob|uri/.test(type) ? { text: `[${type}]` } : undefined;
}

export function readCall(call: Json): ContentToolCall {
  const target = isRecord(call.function) ? call.function : call;
  return {
    id: callIdOf(call),
    name: asText(pick(target, "name", "toolName")),
    arguments: asText(pick(target, "arguments", "args", "input")),
  };
}

/** A tool's result as text, without the parts or the envelope that a protocol put around it. */
export function resultText(result: unknown, depth = 0): string {
  const value = unwrapJson(result);
  if (depth < MAX_DEPTH && isRecord(value)) {
    const isTyped = typeof value.type === "string" && /^(error-)?(text|json)$/.test(value.type);
    const isEnvelope = "isError" in value || callIdKeyOf(value) !== undefined;
    const inner = isTyped ? pick(value, "value", "text") : isEnvelope ? value.content : undefined;
    if (inner !== undefined) return resultText(inner, depth + 1);
  }
  if (depth < MAX_DEPTH && Array.isArray(value) && value.length > 0 && value.every(isBareText)) {
    return value.map(({ text }) => text).join("\n");
  }
  // The sender's own text keeps digits that parsing would round.
  return asText(typeof result === "string" && typeof value !== "string" ? result : value);
}

/** The marks of MCP, Anthropic, the AI SDK, and of LangChain's and Bedrock's tool messages. */
export function marksError(result: Json): boolean {
  if (result.isError === true || result.is_error === true) return true;
  if (result.type === "error-text" || result.type === "error-json") return true;
  // In a tool's own data, a status may be about something else.
  return result.status === "error" && callIdKeyOf(result) !== undefined;
}

export function callIdOf(json: Json): string | undefined {
  const id = json[callIdKeyOf(json) ?? "id"];
  return typeof id === "string" ? id : undefined;
}

/** The first of `keys` that has a value. */
export function pick(json: Json, ...keys: string[]): unknown {
  return keys.map((key) => json[key]).find((value) => value !== undefined && value !== null);
}

export function asText(value: unknown): string {
  try {
    return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  } catch {
    // JSON.parse takes deeper nesting than JSON.stringify can write.
    return "[nested too deeply to show]";
  }
}

function callIdKeyOf(json: Json): string | undefined {
  return CALL_ID_KEYS.find((key) => key in json);
}

/** A row of data that happens to have a `text` has other fields too. */
function isBareText(part: unknown): part is { text: string } {
  if (!isRecord(part) || typeof part.text !== "string") return false;
  return part.type === "text" || Object.keys(part).every((key) => /^(text|thought)/.test(key));
}
