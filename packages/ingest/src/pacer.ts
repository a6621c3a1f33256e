import { setImmediate } from "node:timers/promises";

const TURN_MS = 5;

/** For long work whose steps vary too much in cost to be counted. */
export class Pacer {
  #turnEndsAtMs = performance.now() + TURN_MS;

  /** Lets the rest of the process run, if this turn is over. */
  async pause(): Promise<void> {
    if (performance.now() < this.#turnEndsAtMs) return;
    await setImmediate();
    this.#turnEndsAtMs = performance.now() + TURN_MS;
  }
}
