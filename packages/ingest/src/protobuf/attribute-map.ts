import { ANY_VALUE, ARRAY_VALUE, KEY_VALUE, KEY_VALUE_LIST } from "../schema.ts";
import type { Attributes, AttributeValue } from "../spans.ts";
import { readKey } from "./keys.ts";
import type { WireReader } from "./wire-reader.ts";

/** Attributes that stay encoded until they are asked for, as most never are. */
export class AttributeMap {
  readonly #reader: WireReader;
  /** Where each key's `value` field starts; -1 without one. */
  readonly #offsets = new Map<string, number>();

  constructor(reader: WireReader) {
    this.#reader = reader;
  }

  /** Adds the `KeyValue` that is open in the reader. */
  addOpenField(): void {
    const reader = this.#reader;
    let key = "";
    let offset = -1;
    for (let at = reader.pos, end = reader.end; at < end; at = reader.end) {
      const name = reader.open(KEY_VALUE, at, end)?.name;
      if (name === "key") key = readKey(reader).text;
      else if (name === "value") offset = at;
    }
    this.#offsets.set(key, offset);
  }

  has(key: string): boolean {
    return this.#offsets.has(key);
  }

  keys(): Iterable<string> {
    return this.#offsets.keys();
  }

  get(key: string): AttributeValue | undefined {
    const offset = this.#offsets.get(key);
    if (offset === undefined) return undefined;
    if (offset < 0) return null;
    this.#reader.open(KEY_VALUE, offset, this.#reader.length);
    return readAnyValue(this.#reader);
  }

  toObject(): Attributes {
    return Object.fromEntries(Array.from(this.keys(), (key) => [key, this.get(key) ?? null]));
  }
}

function readAnyValue(reader: WireReader): AttributeValue {
  let value: AttributeValue = null;
  for (let at = reader.pos, end = reader.end; at < end; ) {
    const name = reader.open(ANY_VALUE, at, end)?.name;
    at = reader.end;
    if (name === "stringValue") value = reader.text();
    else if (name === "intValue") value = reader.int64();
    else if (name === "boolValue") value = reader.readBoolean();
    else if (name === "doubleValue") value = finiteOrText(reader.readDouble());
    else if (name === "arrayValue") value = readArray(reader);
    else if (name === "kvlistValue") value = readKeyValueList(reader);
    else if (name === "bytesValue") value = reader.buffer.toString("base64", reader.pos, at);
  }
  return value;
}

function finiteOrText(value: number): number | string {
  return Number.isFinite(value) ? value : String(value);
}

function readArray(reader: WireReader): AttributeValue[] {
  const values: AttributeValue[] = [];
  reader.eachField(ARRAY_VALUE, () => values.push(readAnyValue(reader)));
  return values;
}

function readKeyValueList(reader: WireReader): Attributes {
  const attributes = new AttributeMap(reader);
  reader.eachField(KEY_VALUE_LIST, () => attributes.addOpenField());
  return attributes.toObject();
}
