import { type StateDirectory, unless } from "./state-directory.ts";

const LOG_NAME = /^(\d+)\.log$/;
const NEWLINE = 10;

/**
 * A log of lines that several processes append to without a lock, which a killed one could leave
 * stuck. The kernel orders the appends, so all read the same history. It is kept short by moving
 * on to a new generation, which starts from a summary of the last.
 */
export class SharedLog {
  readonly #directory: StateDirectory;
  #open: { generation: number; descriptor: number; readBytes: number } | undefined;

  constructor(directory: StateDirectory) {
    this.#directory = directory;
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  /** Opens the latest generation at its start. False if there is none yet. */
  openLatest(): boolean {
    const { fs } = this.#directory;
    this.close();
    for (let generation = this.#latest(); generation > 0; generation = this.#latest()) {
      const path = this.#directory.pathOf(`${generation}.log`);
      const descriptor = unless("ENOENT", () =>
        fs.openSync(path, fs.constants.O_RDWR | fs.constants.O_APPEND),
      );
      if (descriptor === undefined) continue;
      this.#open = { generation, descriptor, readBytes: 0 };
      // A slow process can bring back a generation that others have left behind.
      if (this.#latest() === generation) return true;
      this.close();
    }
    return false;
  }

  /** Starts the generation after the open one, unless another process has. */
  startNext(lines: string[]): void {
    const next = (this.#open?.generation ?? 0) + 1;
    this.#directory.create();
    if (this.#latest() < next) {
      this.#directory.publish(`${next}.log`, lines.map((line) => `${line}\n`).join(""), {
        flush: true,
      });
    }
    for (const generation of this.#generations()) {
      if (generation < next) this.#directory.remove(`${generation}.log`);
    }
    this.close();
  }

  /** The newline before it ends any line that a killed process left torn. */
  append(line: string): void {
    if (!this.#open) throw new Error("The journal is not open.");
    const bytes = new TextEncoder().encode(`\n${line}\n`);
    if (this.#directory.fs.writeSync(this.#open.descriptor, bytes) < bytes.length) {
      throw new Error("The disk is full.");
    }
    this.#directory.touched(`${this.#open.generation}.log`);
  }

  /** The whole lines that have come since the last read, and whether the file is still in its folder. */
  read(): { lines: string[]; isLinked: boolean } {
    if (!this.#open) return { lines: [], isLinked: false };
    const { fs } = this.#directory;
    const { descriptor, readBytes } = this.#open;
    const { size, nlink } = fs.fstatSync(descriptor);
    const buffer = new Uint8Array(Math.max(0, size - readBytes));
    const filled = buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, readBytes));
    const whole = filled.subarray(0, filled.lastIndexOf(NEWLINE) + 1);
    this.#open.readBytes += whole.length;
    return {
      lines: new TextDecoder().decode(whole).split("\n").filter(Boolean),
      isLinked: nlink > 0,
    };
  }

  close(): void {
    if (this.#open) this.#directory.fs.closeSync(this.#open.descriptor);
    this.#open = undefined;
  }

  #generations(): number[] {
    return this.#directory
      .names()
      .flatMap((name) => LOG_NAME.exec(name)?.slice(1).map(Number) ?? []);
  }

  #latest(): number {
    return Math.max(0, ...this.#generations());
  }
}
