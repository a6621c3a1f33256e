import { isRecord, toCanonicalJson } from "../json.ts";
import { runtime } from "../runtime.ts";
import type { WeakGrounding } from "../tool/answer.ts";
import type { CacheStore } from "./memory-store.ts";

export interface Entry {
  data: unknown;
  asOfMs: number;
  weakGrounding?: WeakGrounding | undefined;
}

/** In every key, so that a later format never reads this one's entries. */
const FORMAT = "belay:last-good:1";

/** The entries of one tool for one scope, each filed under the input that it answers. */
export class Shelf {
  readonly #store: CacheStore;
  readonly #owner: readonly unknown[];
  readonly #maxAgeMs: number;

  constructor(store: CacheStore, owner: readonly unknown[], maxAgeMs: number) {
    this.#store = store;
    this.#owner = owner;
    this.#maxAgeMs = maxAgeMs;
  }

  async read(input: unknown): Promise<Entry | undefined> {
    const entry = await this.#store.get(this.#key(input));
    return isEntry(entry) && this.#lifeLeftMs(entry) > 0 ? entry : undefined;
  }

  /** Data that is already stale must not replace something fresher. */
  async write(input: unknown, entry: Entry, isStale: boolean): Promise<void> {
    // Copied before the first wait, after which the caller may change the data.
    const copy = structuredClone(entry);
    const key = this.#key(input);
    const kept = isStale ? await this.#store.get(key) : undefined;
    if (isEntry(kept) && kept.asOfMs >= entry.asOfMs) return;
    const ttlMs = Math.ceil(this.#lifeLeftMs(entry));
    if (ttlMs > 0) await this.#store.set(key, copy, ttlMs);
  }

  async remove(input: unknown): Promise<void> {
    await this.#store.delete(this.#key(input));
  }

  #lifeLeftMs({ asOfMs }: Entry): number {
    return asOfMs + this.#maxAgeMs - runtime.clock.now();
  }

  #key(input: unknown): string {
    return `${FORMAT}:${toCanonicalJson([...this.#owner, input])}`;
  }
}

function isEntry(value: unknown): value is Entry {
  return isRecord(value) && typeof value.asOfMs === "number";
}
