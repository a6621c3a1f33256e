import { Duplex } from "node:stream";
import { DatabaseUnavailableError } from "../unavailable.ts";
import type { EngineThread } from "./engine-thread.ts";
import { joinBytes } from "./join-bytes.ts";

/** The message with which a client says goodbye. It would shut the only session down. */
const TERMINATE = "X".charCodeAt(0);

/**
 * What pg takes for a TCP socket. It belongs to one life of the engine and breaks with it, so the
 * second half of a transaction can never reach a restarted database.
 */
export class EngineSocket extends Duplex {
  readonly #thread: EngineThread | undefined;
  readonly #break = () =>
    this.destroy(new DatabaseUnavailableError("The embedded database is restarting."));

  constructor(thread: EngineThread | undefined) {
    super();
    this.#thread = thread;
    thread?.once("end", this.#break);
  }

  connect(): void {
    process.nextTick(this.#thread ? () => this.emit("connect") : this.#break);
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  /** pg corks the messages of one query, so they cross to the thread together. */
  override _writev(writes: { chunk: Uint8Array }[], done: () => void): void {
    const messages = writes.map(({ chunk }) => chunk).filter(([type]) => type !== TERMINATE);
    if (messages.length > 0) this.#thread?.send(joinBytes(messages), (reply) => this.push(reply));
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#thread?.off("end", this.#break);
    done(error);
  }
}
