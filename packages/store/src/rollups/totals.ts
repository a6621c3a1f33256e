import type { PbfReader } from "pbf";
import { checkVersion } from "../formats/version.ts";

/** Of a stored tally, which names it in this slot. */
export const [VERSION, VERSION_SLOT] = [1, 0];

/** What tallies add up to, as reads use it. Unlike a `Tally` it never changes, and is in order. */
export class Totals {
  static readonly NONE = new Totals([], []);

  /** Those whose sum is not zero, from the lowest. */
  readonly slots: readonly number[];
  /** Beside `slots`. */
  readonly sums: readonly number[];

  constructor(slots: readonly number[], sums: readonly number[]) {
    this.slots = slots;
    this.sums = sums;
  }

  static sum(parts: readonly Totals[]): Totals {
    if (parts.length <= 1) return parts[0] ?? Totals.NONE;
    const adder = new Adder();
    for (const { slots, sums } of parts) {
      for (let at = 0; at < slots.length; at++) adder.add(slots[at] ?? 0, sums[at] ?? 0);
    }
    return adder.finish();
  }

  get isEmpty(): boolean {
    return this.slots.length === 0;
  }

  get(slot: number): number {
    const at = this.placeOf(slot);
    return this.slots[at] === slot ? (this.sums[at] ?? 0) : 0;
  }

  /** How many of `slots` are lower than `slot`. */
  placeOf(slot: number): number {
    return countBelow(this.slots, slot);
  }
}

/** Of numbers that are in order. */
export function countBelow(numbers: ArrayLike<number>, limit: number): number {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((numbers[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Enough slots for the counters, and for latencies of up to a day. Error groups lie beyond. */
const LOW_SLOTS = 1824;
/** The slots in use are few runs, so only the blocks that were touched are looked through. */
const BLOCK_BITS = 5;
const lowSums = new Float64Array(LOW_SLOTS);
const touched = new Uint8Array(LOW_SLOTS >> BLOCK_BITS);
const foundSlots: number[] = [];
const foundSums: number[] = [];
let isClean = true;

/** All adders share their memory, so one must be finished before the next is made. */
export class Adder {
  readonly #highSlots: number[] = [];
  readonly #highAmounts: number[] = [];

  constructor() {
    // The last one met a damaged tally.
    if (!isClean) lowSums.fill(0);
    isClean = false;
  }

  add(slot: number, amount: number): void {
    if (slot < LOW_SLOTS) {
      lowSums[slot] = (lowSums[slot] ?? 0) + amount;
      touched[slot >> BLOCK_BITS] = 1;
    } else {
      this.#highSlots.push(slot);
      this.#highAmounts.push(amount);
    }
  }

  /** Adds the stored tally from the reader's place up to `end`, or with a sign of -1 subtracts it. */
  addStored(pbf: PbfReader, end: number, sign: number): void {
    while (pbf.pos < end) {
      const slot = pbf.readVarint();
      if (slot === VERSION_SLOT) checkVersion("rollup", pbf.readVarint(), VERSION);
      else this.add(slot, sign * pbf.readSVarint());
    }
  }

  finish(): Totals {
    let count = 0;
    for (let block = 0; block < touched.length; block++) {
      if (!touched[block]) continue;
      touched[block] = 0;
      for (let slot = block << BLOCK_BITS; slot < (block + 1) << BLOCK_BITS; slot++) {
        const sum = lowSums[slot];
        if (!sum) continue;
        lowSums[slot] = 0;
        foundSlots[count] = slot;
        foundSums[count++] = sum;
      }
    }
    isClean = true;
    const slots = foundSlots.slice(0, count);
    const sums = foundSums.slice(0, count);
    if (this.#highSlots.length > 0) this.#finishHigh(slots, sums);
    return new Totals(slots, sums);
  }

  /** There may be a million, which sorting sums several times quicker than a map. */
  #finishHigh(slots: number[], sums: number[]): void {
    const sorted = new Float64Array(this.#highSlots).sort();
    const highSums = new Float64Array(sorted.length);
    this.#highSlots.forEach((slot, index) => {
      const first = countBelow(sorted, slot);
      highSums[first] = (highSums[first] ?? 0) + (this.#highAmounts[index] ?? 0);
    });
    highSums.forEach((sum, at) => {
      if (sum === 0) return;
      slots.push(sorted[at] ?? 0);
      sums.push(sum);
    });
  }
}
