import { createHash } from "node:crypto";

const SYLLABLES = [..."bcdfghklmnprstvw"].flatMap((first) => [..."aeiou"].map((v) => first + v));

/** Seeded, so that every run sends the same bytes. */
export class Random {
  readonly #vocabulary: string[];
  #block = Buffer.alloc(0);
  #blocks = 0;
  #used = 0;

  constructor() {
    const word = (length: number) => Array.from({ length }, () => this.pick(SYLLABLES)).join("");
    this.#vocabulary = Array.from({ length: 5000 }, (_, rank) => word(1 + Math.log10(1 + rank)));
  }

  /** From 0 up to 1. */
  next(): number {
    return this.#bytes(4).readUInt32BE() / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  pick(choices: readonly string[]): string {
    return choices[this.below(choices.length)] ?? "";
  }

  hex(bytes: number): string {
    return this.#bytes(bytes).toString("hex");
  }

  /** Words by Zipf's law, with numbers among them, so that it compresses much as real text does. */
  prose(length: number): string {
    let text = "";
    while (text.length < length) {
      const rank = Math.floor(this.#vocabulary.length ** this.next()) - 1;
      text += `${rank % 16 === 15 ? this.below(100_000) : this.#vocabulary[rank]} `;
    }
    return text;
  }

  #bytes(count: number): Buffer {
    if (this.#used + count > this.#block.length) {
      const stream = createHash("shake128", { outputLength: 65_536 });
      this.#block = stream.update(String(this.#blocks++)).digest();
      this.#used = 0;
    }
    this.#used += count;
    return this.#block.subarray(this.#used - count, this.#used);
  }
}
