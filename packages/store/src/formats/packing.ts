/** Values in a fixed order, without field tags. Each begins with a varint: a marker, or itself. */
import { PbfReader, PbfWriter } from "pbf";
import { cleanText } from "./text.ts";

const ABSENT = 0;
/** A double, or a string that has not been seen before, follows. */
const LITERAL = 1;
/** From here on the varint is a small whole number, or the index of an earlier string. */
const INLINE = 2;
const MAX_INLINE = 2 ** 27;

export class Packer {
  readonly #pbf: PbfWriter;
  readonly #seen = new Map<string, number>();

  constructor(version: number, expectedBytes: number) {
    this.#pbf = new PbfWriter(Buffer.allocUnsafe(expectedBytes));
    this.#pbf.writeVarint(version);
  }

  text(value: string | undefined): this {
    if (value === undefined) return this.#marker(ABSENT);
    const index = this.#seen.get(value);
    if (index !== undefined) return this.#marker(INLINE + index);
    this.#seen.set(value, this.#seen.size);
    this.#marker(LITERAL).#pbf.writeString(cleanText(value));
    return this;
  }

  number(value: number | undefined): this {
    if (value === undefined) return this.#marker(ABSENT);
    if (Number.isInteger(value) && value >= 0 && value < MAX_INLINE) {
      return this.#marker(INLINE + value);
    }
    this.#marker(LITERAL).#pbf.writeDouble(value);
    return this;
  }

  flag(value: boolean | undefined): this {
    return this.#marker(value === undefined ? ABSENT : INLINE + Number(value));
  }

  list<Item>(items: readonly Item[], pack: (item: Item) => void): this {
    this.number(items.length);
    for (const item of items) pack(item);
    return this;
  }

  finish(): Uint8Array {
    return this.#pbf.finish();
  }

  #marker(value: number): this {
    this.#pbf.writeVarint(value);
    return this;
  }
}

export class Unpacker {
  readonly version: number;
  readonly #pbf: PbfReader;
  readonly #seen: string[] = [];

  constructor(bytes: Uint8Array) {
    this.#pbf = new PbfReader(bytes);
    this.version = this.#pbf.readVarint();
  }

  optionalText(): string | undefined {
    const marker = this.#pbf.readVarint();
    if (marker === ABSENT) return undefined;
    if (marker !== LITERAL) return this.#seen[marker - INLINE];
    const text = this.#pbf.readString();
    this.#seen.push(text);
    return text;
  }

  optionalNumber(): number | undefined {
    const marker = this.#pbf.readVarint();
    if (marker === ABSENT) return undefined;
    return marker === LITERAL ? this.#pbf.readDouble() : marker - INLINE;
  }

  optionalFlag(): boolean | undefined {
    const value = this.optionalNumber();
    return value === undefined ? undefined : value === 1;
  }

  text(): string {
    return present(this.optionalText());
  }

  number(): number {
    return present(this.optionalNumber());
  }

  flag(): boolean {
    return this.number() === 1;
  }

  list<Item>(unpack: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.number(); left > 0; left--) items.push(unpack());
    return items;
  }
}

function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("A stored skeleton is damaged: a value is missing.");
  return value;
}
