import { isSecretKey, redactText } from "@belay/sdk/redaction";
import type { WireReader } from "./wire-reader.ts";

export interface Key {
  text: string;
  /** Its value is a secret, whatever it looks like. */
  namesSecret: boolean;
  /** Set when the key itself holds a secret. */
  redacted: string | undefined;
}

const WORD = 4;
const MAX_CACHED_BYTES = 256;
const SLOT_BITS = 14;

/**
 * Senders repeat a few keys, so each is decoded and judged once. Looking one up by its bytes, four
 * at a time, costs a fraction of making a string to look up. A newcomer evicts its slot's holder.
 */
const slots = new Array<{ key: Key; bytes: DataView } | undefined>(2 ** SLOT_BITS).fill(undefined);

/** Reads the open field as an attribute key. */
export function readKey(reader: WireReader): Key {
  const { dataView, pos, end } = reader;
  if (end - pos < WORD || end - pos > MAX_CACHED_BYTES) return judge(reader.text());

  const slot = slotOf(dataView, pos, end);
  const cached = slots[slot];
  if (cached && isSame(cached.bytes, dataView, pos, end)) return cached.key;
  const key = judge(reader.text());
  slots[slot] = { key, bytes: new DataView(reader.bytes().slice().buffer) };
  return key;
}

function judge(text: string): Key {
  const redacted = redactText(text);
  return {
    text,
    namesSecret: isSecretKey(text),
    redacted: redacted === text ? undefined : redacted,
  };
}

/** The last word is read from the end, so it may overlap the one before. */
function slotOf(view: DataView, start: number, end: number): number {
  let hash = view.getInt32(end - WORD, true);
  for (let at = start; at < end - WORD; at += WORD) {
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) ^ view.getInt32(at, true);
  }
  return Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
}

function isSame(known: DataView, view: DataView, start: number, end: number): boolean {
  const last = end - start - WORD;
  if (known.byteLength !== end - start) return false;
  for (let at = 0; at < last; at += WORD) {
    if (known.getInt32(at, true) !== view.getInt32(start + at, true)) return false;
  }
  return known.getInt32(last, true) === view.getInt32(start + last, true);
}
