import { PbfReader } from "pbf";
import { ByteWriter } from "../formats/byte-writer.ts";
import { checkVersion } from "../formats/version.ts";

export const VERSION = 1;
export const VERSION_SLOT = 0;
/** A sum stops here, where its zigzag encoding would no longer be exact. */
const MAX_SUM = 2 ** 52 - 1;

const LONG_BYTES = 512;

const out = new ByteWriter();
/** Enough slots for the counters, and for latencies of up to a day. */
const lowSums = new Float64Array(1800);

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
    return new Tally().mergeBytes(bytes);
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

  mergeBytes(bytes: Uint8Array): this {
    const pbf = new PbfReader(bytes);
    // Many tallies end to end repeat their slots, which an array sums far quicker than a map.
    const gathered = bytes.length < LONG_BYTES ? 0 : lowSums.length;
    lowSums.fill(0, 0, gathered);
    while (pbf.pos < pbf.length) {
      const slot = pbf.readVarint();
      if (slot === VERSION_SLOT) checkVersion("rollup", pbf.readVarint(), VERSION);
      else if (slot < gathered) lowSums[slot] = (lowSums[slot] ?? 0) + pbf.readSVarint();
      else this.add(slot, pbf.readSVarint());
    }
    for (let slot = 0; slot < gathered; slot++) {
      const sum = lowSums[slot];
      if (sum) this.add(slot, sum);
    }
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
