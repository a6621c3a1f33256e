const LINES_PER_MINUTE = 10;
const MINUTE_MS = 60_000;

/** Lets each message through a few times a minute, and says afterwards how often it did not. */
export class Throttle {
  readonly #counts = new Map<string, number>();

  admits(message: string, reportDropped: (count: number) => void): boolean {
    const count = (this.#counts.get(message) ?? 0) + 1;
    this.#counts.set(message, count);
    if (count === 1) {
      setTimeout(() => {
        const dropped = (this.#counts.get(message) ?? 0) - LINES_PER_MINUTE;
        this.#counts.delete(message);
        if (dropped > 0) reportDropped(dropped);
      }, MINUTE_MS).unref();
    }
    return count <= LINES_PER_MINUTE;
  }
}
