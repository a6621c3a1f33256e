import { isRecord } from "../json.ts";
import { runtime } from "../runtime.ts";
import type { WeakGrounding } from "../tool/answer.ts";
import type { CacheStore } from "./memory-store.ts";
import { fromSnapshot, toKey, toSnapshot } from "./snapshot.ts";

export interface Entry {
  data: unknown;
  asOfMs: number;
  weakGrounding?: WeakGrounding | undefined;
}

interface StoredEntry extends Omit<Entry, "data"> {
  snapshot: string;
}

/** In every key, so that a later format never reads this one's entries. */
const FORMAT = "belay:last-good:1";

/**
 * The entries of one tool for one scope, each filed under the input that it answers.
 * `staleMs` dates an answer that was already old, which must not displace something fresher.
 */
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
    const stored = await this.#store.get(this.#key(input));
    if (!isStoredEntry(stored) || this.#lifeLeftMs(stored.asOfMs) <= 0) return undefined;
    const { snapshot, asOfMs, weakGrounding } = stored;
    return { data: fromSnapshot(snapshot), asOfMs, weakGrounding };
  }

  async write(
    input: unknown,
    { data, weakGrounding }: Omit<Entry, "asOfMs">,
    staleMs: number | undefined,
  ): Promise<void> {
    // Both are taken before the first wait, after which the caller may change them.
    const key = this.#key(input);
    const snapshot = toSnapshot(data);
    const asOfMs = Math.min(staleMs ?? Infinity, runtime.clock.now());
    if (staleMs !== undefined && (await this.#holdsFresher(key, asOfMs))) return;
    const stored: StoredEntry = { snapshot, asOfMs, weakGrounding };
    const ttlMs = Math.ceil(this.#lifeLeftMs(asOfMs));
    if (ttlMs > 0) await this.#store.set(key, stored, ttlMs);
  }

  async remove(input: unknown, staleMs: number | undefined): Promise<void> {
    const key = this.#key(input);
    if (staleMs !== undefined && (await this.#holdsFresher(key, staleMs))) return;
    await this.#store.delete(key);
  }

  async #holdsFresher(key: string, asOfMs: number): Promise<boolean> {
    const stored = await this.#store.get(key);
    return isStoredEntry(stored) && stored.asOfMs >= asOfMs;
  }

  #lifeLeftMs(asOfMs: number): number {
    return asOfMs + this.#maxAgeMs - runtime.clock.now();
  }

  #key(input: unknown): string {
    return `${FORMAT}:${toKey([...this.#owner, input])}`;
  }
}

function isStoredEntry(value: unknown): value is StoredEntry {
  return isRecord(value) && typeof value.asOfMs === "number" && typeof value.snapshot === "string";
}
