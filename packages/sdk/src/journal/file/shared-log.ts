import { type StateDirectory, unless } from "./state-directory.ts";

const LOG_NAME = /^(\d+)\.log$/;
const NEWLINE = 10;
/** A tab, which no JSON string may hold, so a line that is half erased does not parse. */
const ERASED = 9;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Where a line is in the open generation. */
export interface Place {
  start: number;
  length: number;
}

export interface LogLine extends Place {
  /** Empty if it has been erased. */
  text: string;
}

interface OpenLog {
  generation: number;
  descriptor: number;
  /** One that appends cannot write anywhere else. */
  eraser: number;
  readBytes: number;
}

/**
 * A log of lines that several processes append to without a lock, which a killed one could leave
 * stuck. The kernel orders the appends, so all read the same history. It is kept short by moving
 * on to a new generation, which starts from a summary of the last.
 */
export class SharedLog {
  readonly #directory: StateDirectory;
  #open: OpenLog | undefined;

  constructor(directory: StateDirectory) {
    this.#directory = directory;
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  /** Opens the latest generation at its start. False if there is none yet. */
  openLatest(): boolean {
    this.close();
    for (let generation = this.#latest(); generation > 0; generation = this.#latest()) {
      this.#open = unless("ENOENT", () => this.#openGeneration(generation));
      // The process that published it may not have synced its name yet.
      this.#directory.touched(".");
      // A slow process can bring back a generation that others have left behind.
      if (this.#open && this.#latest() === generation) return true;
      this.close();
    }
    return false;
  }

  /** Starts the generation after the open one, unless another process has. */
  startNext(lines: string[]): void {
    const next = (this.#open?.generation ?? 0) + 1;
    this.#directory.create();
    if (this.#latest() < next)
      this.#directory.publish(`${next}.log`, lines.map((line) => `${line}\n`).join(""));
    for (const generation of this.#generations()) {
      if (generation < next) this.#directory.remove(`${generation}.log`);
    }
    this.#directory.removeOldDrafts();
    this.close();
  }

  /** No other process's line comes between them. The first newline ends any that a kill left torn. */
  append(...lines: string[]): void {
    if (!this.#open) throw new Error("The journal is not open.");
    const bytes = encoder.encode(`\n${lines.join("\n")}\n`);
    if (this.#directory.fs.writeSync(this.#open.descriptor, bytes) < bytes.length) {
      throw new Error("The disk is full.");
    }
    this.#directory.touched(`${this.#open.generation}.log`);
  }

  /** Where overwriting takes room and there is none, the line lasts until its generation ends. */
  erase({ start, length }: Place): void {
    if (!this.#open) return;
    const { eraser } = this.#open;
    const blank = new Uint8Array(length).fill(ERASED);
    unless("ENOSPC", () => this.#directory.fs.writeSync(eraser, blank, 0, length, start));
  }

  /** The whole lines that have come since the last read, and whether the file is still in its folder. */
  read(): { lines: LogLine[]; isLinked: boolean } {
    if (!this.#open) return { lines: [], isLinked: false };
    const { fs } = this.#directory;
    const { descriptor, readBytes } = this.#open;
    const { size, nlink } = fs.fstatSync(descriptor);
    const lines: LogLine[] = [];
    if (size > readBytes) {
      const buffer = new Uint8Array(size - readBytes);
      const bytes = buffer.subarray(
        0,
        fs.readSync(descriptor, buffer, 0, buffer.length, readBytes),
      );
      let at = 0;
      for (let end = bytes.indexOf(NEWLINE); end !== -1; end = bytes.indexOf(NEWLINE, at)) {
        if (end > at) {
          const text = bytes[at] === ERASED ? "" : decoder.decode(bytes.subarray(at, end));
          lines.push({ text, start: readBytes + at, length: end - at });
        }
        at = end + 1;
      }
      this.#open.readBytes += at;
    }
    return { lines, isLinked: nlink > 0 };
  }

  close(): void {
    const open = this.#open;
    this.#open = undefined;
    if (!open) return;
    this.#directory.fs.closeSync(open.descriptor);
    this.#directory.fs.closeSync(open.eraser);
  }

  #openGeneration(generation: number): OpenLog {
    const { fs } = this.#directory;
    const path = this.#directory.pathOf(`${generation}.log`);
    const descriptor = fs.openSync(path, fs.constants.O_RDWR | fs.constants.O_APPEND);
    try {
      return { generation, descriptor, eraser: fs.openSync(path, "r+"), readBytes: 0 };
    } catch (error) {
      fs.closeSync(descriptor);
      throw error;
    }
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
