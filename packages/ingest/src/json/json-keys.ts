import type { Field, Message } from "../schema.ts";

/** Names from before OTLP 0.19, which Grafana Tempo still exports. */
const FORMER_NAMES: Record<string, string> = {
  resourceSpans: "batches",
  scopeSpans: "instrumentationLibrarySpans",
  scope: "instrumentationLibrary",
};

const keysByMessage = new Map<Message, Map<string, Field>>();

/** A message's fields under every spelling found in files; `field.name` is the standard one. */
export function jsonKeysOf(message: Message): Map<string, Field> {
  let keys = keysByMessage.get(message);
  if (!keys) {
    keys = new Map(message.fields.flatMap((field) => (field ? spellingsOf(field) : [])));
    keysByMessage.set(message, keys);
  }
  return keys;
}

function spellingsOf(field: Field): [string, Field][] {
  return [field.name, FORMER_NAMES[field.name] ?? field.name]
    .flatMap((name) => [name, name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)])
    .map((name) => [name, field]);
}
