/** Values in a fixed order, without field tags. Each begins with a varint: a marker, or itself. */
import { PbfReader } from "pbf";
import { ByteWriter } from "./byte-writer.ts";

const ABSENT = 0;
/** A double, or a string that has not been seen before, follows. */
const LITERAL = 1;
/** From here on the varint is a small whole number, or the index of an earlier string. */
const INLINE = 2;
const MAX_INLINE = 2 ** 52;
const ID_BYTES = 8;

/** Strings that count as seen from the start. Their places are stored, so this list is frozen. */
const COMMON = [
  ...["", "other", "call", "attempt", "model", "step", "run"],
  ...["ok", "partial", "empty", "failed", "transient", "permanent", "timeout", "rate_limited"],
  ...["completed", "production"],
];
const COMMON_PLACES = new Map(COMMON.map((text, index) => [text, index]));

const out = new ByteWriter();

/** All packers share their memory, so one must be finished before the next is made. */
export class Packer {
  readonly #seen = new Map<string, number>();

  constructor(version: number) {
    out.begin();
    out.varint(version);
  }

  text(value: string | undefined): this {
    if (this.#isNew(value)) out.sizedText(value);
    return this;
  }

  /** A span id in hex. */
  id(value: string | undefined): this {
    if (this.#isNew(value)) out.hex(value);
    return this;
  }

  number(value: number | undefined): this {
    if (value === undefined) return this.#marker(ABSENT);
    if (Number.isInteger(value) && value >= 0 && value < MAX_INLINE) {
      return this.#marker(INLINE + value);
    }
    this.#marker(LITERAL);
    out.double(value, true);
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
    return out.finish();
  }

  /** Writes a string's marker. If it is new, the string itself must follow. */
  #isNew(value: string | undefined): value is string {
    const index =
      value === undefined ? undefined : (COMMON_PLACES.get(value) ?? this.#seen.get(value));
    if (value === undefined || index !== undefined) {
      this.#marker(index === undefined ? ABSENT : INLINE + index);
      return false;
    }
    this.#seen.set(value, COMMON.length + this.#seen.size);
    this.#marker(LITERAL);
    return true;
  }

  #marker(value: number): this {
    out.varint(value);
    return this;
  }
}

export class Unpacker {
  readonly version: number;
  readonly #pbf: PbfReader;
  readonly #buffer: Buffer;
  readonly #seen = [...COMMON];

  constructor(bytes: Uint8Array) {
    this.#pbf = new PbfReader(bytes);
    this.#buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.version = this.#pbf.readVarint();
  }

  optionalText(): string | undefined {
    return this.#string("utf8");
  }

  optionalId(): string | undefined {
    return this.#string("hex");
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

  id(): string {
    return present(this.optionalId());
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

  /** The bytes that have not been read. */
  rest(): Uint8Array {
    return this.#buffer.subarray(this.#pbf.pos);
  }

  #string(encoding: "utf8" | "hex"): string | undefined {
    const marker = this.#pbf.readVarint();
    if (marker === ABSENT) return undefined;
    if (marker !== LITERAL) return this.#seen[marker - INLINE];
    // Not pbf's `readString`, which drops a byte order mark.
    const length = encoding === "hex" ? ID_BYTES : this.#pbf.readVarint();
    const start = this.#pbf.pos;
    this.#pbf.pos += length;
    const text = this.#buffer.toString(encoding, start, start + length);
    this.#seen.push(text);
    return text;
  }
}

function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("A stored value is damaged: part of it is missing.");
  return value;
}
