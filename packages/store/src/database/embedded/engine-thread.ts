import { EventEmitter, once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";

/**
 * One life of the embedded database, on a thread of its own because PGlite blocks the thread that
 * it runs on. Emits "end", with the reason, once the thread has gone and has let go of its files.
 */
export class EngineThread extends EventEmitter {
  readonly #worker: Worker;
  /** Those who wait for a reply, in the order of their requests. */
  readonly #waiting: ((reply: Uint8Array) => void)[] = [];
  readonly #ended: Promise<unknown>;
  readonly #overrunMs: number;
  #overrun: NodeJS.Timeout | undefined;
  #reason = "its thread ended";
  /** While true, a request may take any time. */
  patient = false;

  static async start(clusterDir: string, overrunMs: number): Promise<EngineThread> {
    const entry = createRequire(import.meta.url).resolve("#embedded-worker");
    const worker = new Worker(entry, { workerData: clusterDir, execArgv: [] });
    const [first] = await once(worker, "message").catch((error: Error) => [
      { died: error.message },
    ]);
    if (first.died !== undefined) {
      await worker.terminate();
      throw new Error(`The embedded database in ${clusterDir} cannot start: ${first.died}`);
    }
    return new EngineThread(worker, overrunMs);
  }

  private constructor(worker: Worker, overrunMs: number) {
    super();
    this.#worker = worker;
    this.#overrunMs = overrunMs;
    this.#ended = once(this, "end");
    worker.on("message", (message: Uint8Array | { died: string }) => {
      if ("died" in message) this.#reason = message.died;
      else this.#waiting.shift()?.(message);
      this.#watch();
    });
    worker.on("error", (error) => {
      this.#reason = error.message;
    });
    worker.on("exit", () => {
      clearTimeout(this.#overrun);
      this.emit("end", this.#reason);
    });
  }

  /** Gives the request's memory to the thread. If the thread ends first, no reply comes. */
  send(request: Uint8Array<ArrayBuffer>, onReply: (reply: Uint8Array) => void): void {
    if (this.#waiting.push(onReply) === 1) this.#watch();
    this.#worker.postMessage(request, [request.buffer]);
  }

  /** Shuts PostgreSQL down in order, so that the next start has no log to replay. */
  async stop(): Promise<void> {
    this.#worker.postMessage("close");
    await this.#ended;
  }

  /** statement_timeout does nothing in PGlite: ending the thread is the only way to interrupt it. */
  #watch(): void {
    clearTimeout(this.#overrun);
    if (this.#waiting.length === 0 || this.patient) return;
    this.#overrun = setTimeout(() => {
      this.#reason = `a statement ran for more than ${this.#overrunMs / 1000} s`;
      void this.#worker.terminate();
    }, this.#overrunMs);
  }
}
