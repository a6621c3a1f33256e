import type { WriteStream } from "node:tty";

const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 10_000;

/** One line that rewrites itself on a terminal, and a line now and then in a log. */
export class Progress {
  readonly #stream: WriteStream;
  #shownAt = performance.now();
  #isOnScreen = false;

  constructor(stream: WriteStream) {
    this.#stream = stream;
  }

  update(describe: () => string): void {
    const stream = this.#stream;
    const now = performance.now();
    if (now - this.#shownAt < (stream.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS)) return;
    this.#shownAt = now;
    this.clear();
    // A line that wrapped could not be cleared, and its end says the most.
    stream.write(stream.isTTY ? describe().slice(1 - (stream.columns || 80)) : `${describe()}\n`);
    this.#isOnScreen = stream.isTTY;
  }

  clear(): void {
    if (!this.#isOnScreen) return;
    this.#stream.cursorTo(0);
    this.#stream.clearLine(1);
    this.#isOnScreen = false;
  }
}
