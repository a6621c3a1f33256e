import type { WireReader } from "./wire-reader.ts";

const WORD = 4;
const SLOT_BITS = 12;
const SLOTS = 2 ** SLOT_BITS;
const SLOT_WORDS = 32;
/** A slot holds the field's length, and then its words. */
const MAX_BYTES = WORD * (SLOT_WORDS - 1);

export const isShort = ({ pos, end }: WireReader) => end - pos <= MAX_BYTES;

/**
 * Senders repeat keys, names, ids and whole attributes. This remembers what `read` made of a short
 * field, and finds it again by its bytes, four at a time, for a fraction of the cost of making a
 * string. Equal fields then share one value, which must not be changed. A newcomer evicts its
 * slot's holder.
 */
export class ByBytes<Value> {
  readonly #read: (reader: WireReader) => Value;
  readonly #words = new Int32Array(SLOTS * SLOT_WORDS);
  readonly #values = new Array<Value | undefined>(SLOTS).fill(undefined);

  constructor(read: (reader: WireReader) => Value) {
    this.#read = read;
  }

  /** Reads the open field. */
  read(reader: WireReader): Value {
    const { dataView, pos, end } = reader;
    if (end - pos < WORD || end - pos > MAX_BYTES) return this.#read(reader);

    // The last word is read from the end, so it may overlap the one before.
    const last = end - WORD;
    const lastWord = dataView.getInt32(last, true);
    let hash = lastWord;
    for (let at = pos; at < last; at += WORD) {
      hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) ^ dataView.getInt32(at, true);
    }
    const slot = Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);

    const words = this.#words;
    const known = this.#values[slot];
    let index = slot * SLOT_WORDS;
    if (known !== undefined && words[index++] === end - pos) {
      let at = pos;
      for (; at < last && words[index] === dataView.getInt32(at, true); at += WORD) index++;
      if (at >= last && words[index] === lastWord) return known;
    }

    const value = this.#read(reader);
    index = slot * SLOT_WORDS;
    words[index++] = end - pos;
    for (let at = pos; at < last; at += WORD) words[index++] = dataView.getInt32(at, true);
    words[index] = lastWord;
    this.#values[slot] = value;
    return value;
  }
}
