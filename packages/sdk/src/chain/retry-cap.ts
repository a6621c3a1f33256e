import type { RetryCapPolicy } from "./policy.ts";

const WINDOW_SECONDS = 10;

/** Keeps retries to a share of recent traffic, so that they cannot multiply an overload. */
export class RetryCap {
  readonly #policy: RetryCapPolicy;
  readonly #seconds: { second: number; firstTries: number; retries: number }[] = [];

  constructor(policy: RetryCapPolicy) {
    this.#policy = policy;
  }

  countFirstTry(nowMs: number): void {
    this.#current(nowMs).firstTries++;
  }

  /** Counts the retry if it is allowed. */
  takeRetry(nowMs: number): boolean {
    const current = this.#current(nowMs);
    let allowance = this.#policy.minRetries;
    for (const { firstTries, retries } of this.#seconds) {
      allowance += firstTries * this.#policy.share - retries;
    }
    if (allowance < 1) return false;
    current.retries++;
    return true;
  }

  #current(nowMs: number) {
    const second = Math.floor(nowMs / 1000);
    const latest = this.#seconds.at(-1);
    if (latest?.second === second) return latest;
    while ((this.#seconds[0]?.second ?? second) <= second - WINDOW_SECONDS) this.#seconds.shift();
    const fresh = { second, firstTries: 0, retries: 0 };
    this.#seconds.push(fresh);
    return fresh;
  }
}
