import { runtime } from "../runtime.ts";
import type { CacheStore } from "./memory-store.ts";

const MAX_UNANSWERED = 1000;
const SILENCE_MS = 5000;

/**
 * A Redis client queues every command in memory while its server is away. Once a store has a long
 * queue and answers nothing, this lets one command through for each period of silence.
 */
export class StallGuard implements CacheStore {
  readonly #store: CacheStore;
  /** How many commands were sent since the store last answered one. */
  #unanswered = 0;
  #silentSinceMs = 0;
  #lastSentAtMs = 0;

  constructor(store: CacheStore) {
    this.#store = store;
  }

  get(key: string): Promise<unknown> {
    return this.#send(() => this.#store.get(key));
  }

  set(key: string, value: unknown, ttlMs?: number): Promise<unknown> {
    return this.#send(() => this.#store.set(key, value, ttlMs));
  }

  delete(key: string): Promise<unknown> {
    return this.#send(() => this.#store.delete(key));
  }

  async #send(command: () => unknown): Promise<unknown> {
    const nowMs = runtime.clock.monotonic();
    const isStalled =
      this.#unanswered >= MAX_UNANSWERED && nowMs - this.#silentSinceMs >= SILENCE_MS;
    if (isStalled && nowMs - this.#lastSentAtMs < SILENCE_MS) {
      throw new DOMException("The cache's store has stopped answering.", "TimeoutError");
    }
    if (this.#unanswered++ === 0) this.#silentSinceMs = nowMs;
    this.#lastSentAtMs = nowMs;
    try {
      return await command();
    } finally {
      this.#unanswered = 0;
    }
  }
}
