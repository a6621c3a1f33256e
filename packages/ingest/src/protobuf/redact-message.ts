import { isUtf8 } from "node:buffer";
import { mayHoldSecret, REDACTED, redactText } from "@belay/sdk/redaction";
import { PbfWriter } from "pbf";
import { InvalidValueError } from "../errors.ts";
import { checkDepth, INPUT_LIMITS, inDigits } from "../limits.ts";
import { type Field, KEY_VALUE, type Message } from "../schema.ts";
import { ByBytes, isShort } from "./by-bytes.ts";
import { cutValue } from "./cut-value.ts";
import { type Key, keys } from "./keys.ts";
import type { WireReader } from "./wire-reader.ts";

const BOOL_VALUE_TAG = 0x10;
/** An image spells `pwd=` now and then, but almost never within this much readable text. */
const READABLE_RUN = /[\t\n\r -~]{12,}/g;
const LONG_KEY = `an attribute's key is longer than ${inDigits(INPUT_LIMITS.keyBytes)} bytes`;

/**
 * Checks every byte of the open field as a `message`, and returns a copy without its secrets, or
 * nothing if it has none. What passes can be read later without fail. Unknown fields are left out,
 * since there is no telling what they hold.
 */
export function redactMessage(
  reader: WireReader,
  message: Message,
  depth = 0,
): Uint8Array | undefined {
  checkDepth(depth);
  const { pos: start, end } = reader;
  let copy: PbfWriter | undefined;
  let copiedTo = start;
  let secretKey: Key | undefined;
  let holdsFlag = false;

  for (let at = start; at < end; ) {
    const field = reader.open(message, at, end);
    const next = reader.end;
    let replacement: Uint8Array | undefined;
    if (field?.type === "key") {
      if (next - reader.pos > INPUT_LIMITS.keyBytes) throw new InvalidValueError(LONG_KEY);
      const key = keys.read(reader);
      if (key.namesSecret) secretKey = key;
      if (key.redacted !== undefined) replacement = Buffer.from(key.redacted);
      // What is stored must pass again.
      if (key.storedBytes > INPUT_LIMITS.keyBytes) throw new InvalidValueError(LONG_KEY);
    } else if (field) {
      holdsFlag = next - reader.pos === 2 && reader.buf[reader.pos] === BOOL_VALUE_TAG;
      replacement = redactValue(reader, field, depth);
    }
    if (!field || replacement) {
      copy ??= new PbfWriter();
      append(copy, reader.buf.subarray(copiedTo, at));
      if (field && replacement) copy.writeBytesField(field.number, replacement);
      copiedTo = next;
    }
    at = next;
  }

  // True or false gives nothing away, as in `has_password`.
  if (secretKey && !holdsFlag) {
    const hidden = hiddenAttribute(secretKey);
    return reader.buffer.compare(hidden, 0, hidden.length, start, end) === 0 ? undefined : hidden;
  }
  if (copy) append(copy, reader.buf.subarray(copiedTo, end));
  return copy?.finish();
}

/** A short attribute of a span or its event has too few bytes to reach the limit on depth. */
const shortAttributes = new ByBytes((reader) => redactMessage(reader, KEY_VALUE, 2) ?? null);
const suspectTexts = new ByBytes((reader) => mayHoldSecret(reader.latin1()));

function redactValue(reader: WireReader, field: Field, depth: number): Uint8Array | undefined {
  if (field.message === KEY_VALUE && depth <= 1 && isShort(reader)) {
    return shortAttributes.read(reader) ?? undefined;
  }
  if (field.message) return redactMessage(reader, field.message, depth + 1);
  if (field.type !== "text" && field.type !== "bytes") return undefined;
  const encoding = field.type === "text" ? "utf8" : "latin1";
  if (reader.end - reader.pos > INPUT_LIMITS.valueBytes) return cutValue(reader.bytes(), encoding);
  if (!suspectTexts.read(reader)) return undefined;

  const text = reader.buffer.toString(encoding, reader.pos, reader.end);
  const isBinary = field.type === "bytes" && !isUtf8(reader.bytes());
  const redacted = isBinary
    ? text.replace(READABLE_RUN, (run) => redactText(run))
    : redactText(text);
  return redacted === text ? undefined : Buffer.from(redacted, encoding);
}

function append(writer: PbfWriter, bytes: Uint8Array): void {
  writer.realloc(bytes.length);
  writer.buf.set(bytes, writer.pos);
  writer.pos += bytes.length;
}

function hiddenAttribute(key: Key): Uint8Array {
  const writer = new PbfWriter();
  writer.writeStringField(1, key.redacted ?? key.text);
  writer.writeMessage(2, (text) => writer.writeStringField(1, text), REDACTED);
  return writer.finish();
}
