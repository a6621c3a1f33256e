import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@belay/log";
import { DatabaseUnavailableError, type Store } from "@belay/store";
import { type SendOptions, send } from "./send.ts";

const WATCH_EVERY_MS = 30_000;
const DELIVER_EVERY_MS = 1000;
const TIMEOUT_MS = 10_000;
/** After this, another process sends the message of one that has died. */
const LEASE_MS = 60_000;
/** A longer gap between checks means that the machine slept or the database was away. */
const MAX_GAP_MS = 5 * 60_000;

export type NotifierOptions = Pick<SendOptions, "publicUrl"> & Partial<SendOptions>;

/** Checks for alerts and delivers messages. All its state is in the database, so many can run. */
export class Notifier {
  readonly #store: Store;
  readonly #options: SendOptions;
  readonly #stopping = new AbortController();
  readonly #running = new Set<Promise<void>>();
  readonly #reported = new Set<string>();
  #listeningSinceMs = 0;
  #watchedAtMs = -Infinity;

  constructor(store: Store, options: NotifierOptions) {
    this.#store = store;
    this.#options = { timeoutMs: TIMEOUT_MS, now: Date.now, ...options };
  }

  start(): void {
    this.#repeat(WATCH_EVERY_MS, () => this.#run("check for alerts", () => this.watch()));
    // Not awaited, so that a slow receiver holds up no other.
    this.#repeat(DELIVER_EVERY_MS, () => void this.#run("deliver messages", () => this.deliver()));
  }

  /** Waits for what is being sent, so that the next start does not send it again. */
  async close(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#running);
  }

  async watch(): Promise<void> {
    const nowMs = this.#options.now();
    await this.#store.ping();
    if (nowMs - this.#watchedAtMs > MAX_GAP_MS) this.#listeningSinceMs = nowMs;
    this.#watchedAtMs = nowMs;
    await this.#store.watch({ nowMs, listeningSinceMs: this.#listeningSinceMs });
  }

  /** Sends until nothing more is ready. */
  async deliver(): Promise<void> {
    if (this.#stopping.signal.aborted) return;
    const nowMs = this.#options.now();
    const deliveries = await this.#store.claimDeliveries({ nowMs, untilMs: nowMs + LEASE_MS });
    const results = await Promise.allSettled(
      deliveries.map(async (delivery) => {
        await delivery.finish(await send(delivery, this.#options));
        await this.deliver();
      }),
    );
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  async #repeat(intervalMs: number, work: () => unknown): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      await work();
      await sleep(intervalMs, undefined, { signal, ref: false }).catch(() => {});
    }
  }

  /** It never rejects, and reports a lasting fault once. */
  #run(what: string, work: () => Promise<void>): Promise<void> {
    const running = work()
      .then(() => void this.#reported.delete(what))
      .catch((error: unknown) => {
        if (error instanceof DatabaseUnavailableError || this.#reported.has(what)) return;
        this.#reported.add(what);
        log.error(`Could not ${what}. Belay keeps trying.`, { error });
      })
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }
}
