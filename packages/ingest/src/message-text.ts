import { looksLikeJson, tryParse } from "./content/embedded-json.ts";
import { isRecord } from "./is-record.ts";

export type Side = "request" | "response";

const MAX_DEPTH = 16;

const SPEAKERS: Record<Side, RegExp> = {
  request: /^(user|human)/i,
  response: /^(assistant|ai|model)/i,
};

/** Where frameworks keep text, or the messages that hold it; the likeliest first. */
const SHARED_KEYS = ["messages", "parts", "content", "contents", "text", "message"];
const TEXT_KEYS: Record<Side, string[]> = {
  request: [...SHARED_KEYS, "prompt", "input", "inputs", "question", "query", "kwargs", "args"],
  response: [
    ...SHARED_KEYS,
    "choices",
    "generations",
    "answer",
    "output",
    "outputs",
    "result",
    "kwargs",
  ],
};

const NOT_SPEECH = /tool|function|reasoning|thinking|image|audio|file|blob|uri/i;

/**
 * The last thing that the user said, or the model answered, in any of the shapes that
 * instrumentations record: plain text, messages, parts, or JSON that holds them.
 */
export function messageText(content: unknown, side: Side, depth = 0): string | undefined {
  if (depth > MAX_DEPTH) return undefined;
  if (typeof content === "string") return fromString(content.trim(), side, depth);
  if (Array.isArray(content)) return fromList(content, side, depth);
  if (!isRecord(content)) return undefined;

  const speaker = speakerOf(content);
  if (speaker !== undefined && !SPEAKERS[side].test(speaker)) return undefined;
  if (typeof content.type === "string" && NOT_SPEECH.test(content.type)) return undefined;
  for (const key of TEXT_KEYS[side]) {
    const text = messageText(content[key], side, depth + 1);
    if (text !== undefined) return text;
  }
  return undefined;
}

function fromString(text: string, side: Side, depth: number): string | undefined {
  if (!looksLikeJson(text)) return text || undefined;
  const parsed = tryParse(text);
  if (parsed === undefined) return fromCutJson(text, side) ?? text;
  // Data with no message in it, such as a run's structured input, is its own best preview.
  const isData =
    isRecord(parsed) &&
    Object.keys(parsed).length > 0 &&
    !TEXT_KEYS[side].some((key) => key in parsed);
  return isData ? text : messageText(parsed, side, depth + 1);
}

function fromList(items: unknown[], side: Side, depth: number): string | undefined {
  const texts = items.flatMap((item) => messageText(item, side, depth + 1) ?? []);
  const isConversation = items.some((item) => isRecord(item) && speakerOf(item) !== undefined);
  return isConversation ? texts.at(-1) : texts.join(" ") || undefined;
}

/** LangChain names the speaker in `type`, or as the last word of a serialised class's `id`. */
export function speakerOf({ role, type, id }: Record<string, unknown>): string | undefined {
  if (typeof role === "string") return role;
  if (type === "human" || type === "ai" || type === "system" || type === "tool") return type;
  const className: unknown = Array.isArray(id) ? id.at(-1) : undefined;
  return typeof className === "string" && className.includes("Message") ? className : undefined;
}

/** Senders cut long values, which leaves JSON that no parser takes. */
function fromCutJson(json: string, side: Side): string | undefined {
  let speaker: string | undefined;
  let found: string | undefined;
  const members = /"(role|content|text)"\s*:\s*"((?:[^"\\]|\\[^u]|\\u\w{4}){0,2000})/g;
  for (const [, key, value] of json.matchAll(members)) {
    if (key === "role") speaker = value;
    else if (speaker === undefined || SPEAKERS[side].test(speaker)) found = value || found;
  }
  const text = found && tryParse(`"${found}"`);
  return typeof text === "string" ? text : found;
}
