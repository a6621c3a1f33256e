import { writeSync } from "node:fs";

export interface Drop {
  spans: number;
  reason: string;
  /** They were sent but no answer came, so the server may have them after all. */
  unconfirmed?: true;
}

const QUIET_MS = 60_000;
const STDERR = 2;

/** Counts dropped spans and tells the user, without flooding the log of a long outage. */
export class DropReport {
  total = 0;
  readonly #onDrop: ((drop: Drop) => void) | undefined;
  #untold: Drop | undefined;
  #lastToldAtMs = -Infinity;

  constructor(onDrop: ((drop: Drop) => void) | undefined) {
    this.#onDrop = onDrop;
  }

  add(drop: Drop): void {
    if (drop.spans === 0) return;
    this.total += drop.spans;
    try {
      if (this.#onDrop) {
        this.#onDrop(drop);
        return;
      }
    } catch {
      // A broken listener must neither crash the agent nor hide the loss.
    }
    // What may have been stored is not added up with what is lost.
    if (this.#untold?.unconfirmed !== drop.unconfirmed) this.tell();
    this.#untold = { ...drop, spans: (this.#untold?.spans ?? 0) + drop.spans };
    if (performance.now() - this.#lastToldAtMs >= QUIET_MS) this.tell();
  }

  /** Writes synchronously, since this may be the last thing that the process does. */
  tell(): void {
    if (!this.#untold) return;
    const { spans, reason, unconfirmed } = this.#untold;
    this.#untold = undefined;
    this.#lastToldAtMs = performance.now();
    const count = `${spans} span${spans === 1 ? "" : "s"}`;
    const what = unconfirmed ? `sent ${count} that may not be stored` : `dropped ${count}`;
    try {
      writeSync(STDERR, `Belay ${what}: ${reason}\n`);
    } catch {
      // There is nowhere left to say it.
    }
  }
}
