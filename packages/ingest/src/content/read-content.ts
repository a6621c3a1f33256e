import type { ContentSource, Slot } from "../dialects/dialect.ts";
import type { Attributes, SpanView } from "../spans.ts";
import { findContent } from "./find-content.ts";
import { asText, resultText } from "./message-parts.ts";
import { type ContentMessage, type Role, readMessages } from "./read-messages.ts";

/** What a span was given and what it gave back, whatever its dialect. */
export interface SpanContent {
  input: ContentMessage[];
  output: ContentMessage[];
  /** Of a call, or of any span whose input or output is not messages. Often JSON text. */
  arguments: string | undefined;
  result: string | undefined;
  error: string | undefined;
  /** The attributes that these were read from. */
  keys: string[];
}

export function readContent(span: SpanView): SpanContent {
  const source: ContentSource = {
    attributes: mapOf(span.attributes),
    events: span.events.map(({ name, attributes }) => ({ name, attributes: mapOf(attributes) })),
  };
  const keys = new Set<string>();
  /** The first value in the slot that `read` makes something of. */
  function take<Result>(slot: Slot, read: (value: unknown) => Result | undefined) {
    for (const found of findContent(source, slot)) {
      const result = read(found.value);
      if (result === undefined) continue;
      for (const key of found.keys) keys.add(key);
      return result;
    }
    return undefined;
  }
  const isCall = span.fact.role === "call" || span.fact.role === "attempt";
  const messages = (slot: Slot, role: Role) =>
    (isCall ? undefined : take(slot, (value) => readMessages(value, role))) ?? [];

  const request = messages("request", "user");
  const system = request[0]?.role === "system" ? [] : messages("system", "system");
  const output = [...messages("response", "assistant"), ...messages("toolCalls", "assistant")];
  const args = request.length > 0 ? undefined : take(isCall ? "arguments" : "request", asText);
  const result = output.length > 0 ? undefined : take(isCall ? "result" : "response", resultText);
  return {
    input: [...system, ...request],
    output,
    arguments: args,
    result,
    error: span.status.message || span.fact.errorMessage,
    keys: [...keys],
  };
}

const mapOf = (attributes: Attributes) => new Map(Object.entries(attributes));
