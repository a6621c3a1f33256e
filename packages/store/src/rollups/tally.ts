import { PbfReader } from "pbf";
import { ByteWriter } from "../formats/byte-writer.ts";
import { Adder, VERSION, VERSION_SLOT } from "./totals.ts";

/** A sum stops here, where its zigzag encoding would no longer be exact. */
const MAX_SUM = 2 ** 52 - 1;

const out = new ByteWriter();

/**
 * Whole-number sums by slot (see slots.ts), stored as pairs of slot and signed varint. The bytes of
 * two tallies, end to end, are therefore their sum, and SQL can join them without reading them.
 */
export class Tally {
  readonly #sums = new Map<number, number>();

  static sum(tallies: readonly Tally[]): Tally {
    return tallies.reduce((sum, tally) => sum.merge(tally), new Tally());
  }

  static read(bytes: Uint8Array): Tally {
    const [adder, tally] = [new Adder(), new Tally()];
    adder.addStored(new PbfReader(bytes), bytes.length, 1);
    const { slots, sums } = adder.finish();
    for (const [at, slot] of slots.entries()) tally.add(slot, sums[at] ?? 0);
    return tally;
  }

  /** Nothing if the bytes are damaged. */
  static tryRead(bytes: Uint8Array): Tally | undefined {
    try {
      return Tally.read(bytes);
    } catch {
      return undefined;
    }
  }

  get(slot: number): number {
    return this.#sums.get(slot) ?? 0;
  }

  add(slot: number, amount: number): void {
    const sum = this.get(slot) + amount;
    if (sum === 0) this.#sums.delete(slot);
    else this.#sums.set(slot, sum);
  }

  get isEmpty(): boolean {
    return this.#sums.size === 0;
  }

  slots(): Iterable<number> {
    return this.#sums.keys();
  }

  equals(other: Tally): boolean {
    const isSame = (slot: number) => this.get(slot) === other.get(slot);
    return this.#sums.size === other.#sums.size && [...this.slots()].every(isSame);
  }

  merge(other: Tally): this {
    for (const [slot, sum] of other.#sums) this.add(slot, sum);
    return this;
  }

  toBytes(): Uint8Array {
    out.begin();
    out.varint(VERSION_SLOT);
    out.varint(VERSION);
    this.#sums.forEach(writeSum);
    return out.finish();
  }
}

function writeSum(sum: number, slot: number): void {
  const size = Math.min(Math.abs(sum), MAX_SUM);
  out.varint(slot);
  out.varint(sum < 0 ? 2 * size - 1 : 2 * size);
}
