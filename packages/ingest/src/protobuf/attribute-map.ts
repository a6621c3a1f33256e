import { ANY_VALUE, ARRAY_VALUE, KEY_VALUE, KEY_VALUE_LIST } from "../schema.ts";
import type { Attributes, AttributeValue } from "../spans.ts";
import { ByBytes, isShort } from "./by-bytes.ts";
import { keys } from "./keys.ts";
import type { WireReader } from "./wire-reader.ts";

interface Attribute {
  key: string;
  /** Undefined for a long one, which is read from the `value` field at `offset`. */
  value: AttributeValue | undefined;
  offset: number;
}

/** Up to here, looking through a list is quicker than building a map. */
const MAX_UNINDEXED = 64;

/** Attributes whose long values stay encoded until they are asked for, as most never are. */
export class AttributeMap {
  readonly #reader: WireReader;
  readonly #list: Attribute[] = [];
  #index: Map<string, Attribute> | undefined;

  constructor(reader: WireReader) {
    this.#reader = reader;
  }

  /** Adds the `KeyValue` that is open in the reader. */
  addOpenField(): void {
    this.#list.push(attributes.read(this.#reader));
    this.#index = undefined;
  }

  has(key: string): boolean {
    return this.#find(key) !== undefined;
  }

  keys(): Iterable<string> {
    return this.#indexed().keys();
  }

  get(key: string): AttributeValue | undefined {
    const found = this.#find(key);
    if (!found) return undefined;
    return found.value === undefined ? readValueAt(this.#reader, found.offset) : found.value;
  }

  toObject(): Attributes {
    return Object.fromEntries(Array.from(this.keys(), (key) => [key, this.get(key) ?? null]));
  }

  /** Of two with one key, the later counts. */
  #find(key: string): Attribute | undefined {
    const list = this.#list;
    if (list.length > MAX_UNINDEXED) return this.#indexed().get(key);
    for (let index = list.length - 1; index >= 0; index--) {
      const attribute = list[index];
      if (attribute !== undefined && attribute.key === key) return attribute;
    }
    return undefined;
  }

  #indexed(): Map<string, Attribute> {
    this.#index ??= new Map(this.#list.map((attribute) => [attribute.key, attribute]));
    return this.#index;
  }
}

const attributes = new ByBytes((reader): Attribute => {
  const readsNow = isShort(reader);
  let key = "";
  let offset = -1;
  for (let at = reader.pos, end = reader.end; at < end; at = reader.end) {
    const name = reader.open(KEY_VALUE, at, end)?.name;
    if (name === "key") key = keys.read(reader).text;
    else if (name === "value") offset = at;
  }
  const value = offset < 0 ? null : readsNow ? readValueAt(reader, offset) : undefined;
  return { key, value, offset };
});

function readValueAt(reader: WireReader, offset: number): AttributeValue {
  reader.open(KEY_VALUE, offset, reader.length);
  return readAnyValue(reader);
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
  const list = new AttributeMap(reader);
  reader.eachField(KEY_VALUE_LIST, () => list.addOpenField());
  return list.toObject();
}
