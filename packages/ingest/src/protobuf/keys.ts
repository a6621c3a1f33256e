import { isSecretKey, redactText } from "@belay/sdk/redaction";
import type { WireReader } from "./wire-reader.ts";

export interface Key {
  text: string;
  /** Its value is a secret, whatever it looks like. */
  namesSecret: boolean;
  /** Set when the key itself holds a secret. */
  redacted: string | undefined;
}

const MAX_CACHED_KEYS = 10_000;
const MAX_CACHED_KEY_BYTES = 256;
const cache = new Map<string, Key>();

/** Reads the open field as an attribute key. Senders repeat a few, so each is judged once. */
export function readKey(reader: WireReader): Key {
  const cached = cache.get(reader.peek());
  if (cached) return cached;

  const text = reader.text();
  const redacted = redactText(text);
  const key = {
    text,
    namesSecret: isSecretKey(text),
    redacted: redacted === text ? undefined : redacted,
  };
  if (reader.end - reader.pos <= MAX_CACHED_KEY_BYTES) {
    if (cache.size >= MAX_CACHED_KEYS) cache.clear();
    cache.set(reader.buffer.toString("latin1", reader.pos, reader.end), key);
  }
  return key;
}
