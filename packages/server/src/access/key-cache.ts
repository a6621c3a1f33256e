import type { Store } from "@belay/store";
import type { KeyView } from "@belay/store/views";
import { LRUCache } from "lru-cache";

/** The longest that a process goes on trusting a key which another process has revoked. */
export const REVOCATION_MS = 5000;
/** Past this age an answer is renewed behind the request, so a busy sender never waits for one. */
const RENEW_MS = 2500;
const MAX_KEYS = 10_000;

interface Lookup {
  /** Taken before the database is asked, so that a slow answer is not trusted for longer. */
  askedAt: number;
  answer: Promise<KeyView | null>;
  isRenewing?: boolean;
}

/** What the database last said of each key, by its hash. */
export class KeyCache {
  readonly #store: Pick<Store, "presentKey">;
  readonly #lookups = new LRUCache<string, Lookup>({ max: MAX_KEYS });

  constructor(store: Pick<Store, "presentKey">) {
    this.#store = store;
  }

  find(hash: string): Promise<KeyView | null> {
    const known = this.#lookups.get(hash);
    const ageMs = performance.now() - (known?.askedAt ?? 0);
    if (!known || ageMs >= REVOCATION_MS) {
      const lookup = this.#ask(hash);
      this.#lookups.set(hash, lookup);
      lookup.answer.catch(() => this.#replace(hash, lookup, undefined));
      return lookup.answer;
    }
    if (ageMs >= RENEW_MS && !known.isRenewing) {
      known.isRenewing = true;
      const renewal = this.#ask(hash);
      // If it fails, the next request past the limit asks again, and reports the failure.
      renewal.answer.then(
        () => this.#replace(hash, known, renewal),
        () => {},
      );
    }
    return known.answer;
  }

  clear(): void {
    this.#lookups.clear();
  }

  #ask(hash: string): Lookup {
    return { askedAt: performance.now(), answer: this.#store.presentKey(hash) };
  }

  #replace(hash: string, old: Lookup, next: Lookup | undefined): void {
    if (this.#lookups.peek(hash) === old) this.#lookups.set(hash, next);
  }
}
