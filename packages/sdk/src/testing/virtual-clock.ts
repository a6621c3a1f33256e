import type { Clock } from "../clock.ts";
import { node } from "../node-builtins.ts";
import { runtime, setClock } from "../runtime.ts";
import type { Instant } from "../tool/answer.ts";
import { seededRandom } from "./seeded-random.ts";

export interface VirtualClockOptions {
  /** The real time by default. */
  start?: Instant;
  /** Decides the jitter of every wait. 1 by default. */
  seed?: number;
}

interface Timer {
  atMs: number;
  /** Undefined once it has fired or been cancelled. */
  callback: (() => void) | undefined;
}

/** Taken now, before a test runner can replace it with a fake. */
const nextTask: (callback: () => void) => unknown = globalThis.setImmediate ?? setTimeout;

/** Lets every promise that can settle do so, those that wait on the write journal too. */
async function drain(): Promise<void> {
  await new Promise<void>((resolve) => nextTask(resolve));
  if (runtime.realWork.size > 0) await Promise.all(runtime.realWork).then(drain);
}

/** Time that moves only when told to, so that a ten-second budget takes no time to test. */
export class VirtualClock implements Clock {
  readonly random: () => number;
  readonly #startMs: number;
  readonly #restore: () => void;
  /** Latest first, so that the next to fire is at the end. */
  readonly #timers: Timer[] = [];
  #elapsedMs = 0;

  constructor({ start = Date.now(), seed = 1 }: VirtualClockOptions) {
    this.#startMs = new Date(start).getTime();
    this.random = seededRandom(seed);
    this.#restore = setClock(this);
  }

  now(): number {
    return this.#startMs + this.#elapsedMs;
  }

  /** Milliseconds since the clock began. */
  monotonic(): number {
    return this.#elapsedMs;
  }

  get pendingTimers(): number {
    return this.#timers.filter((timer) => timer.callback).length;
  }

  setTimer(callback: () => void, delayMs: number): () => void {
    // As a real timer does, it fires in the asynchronous context of whoever set it.
    const scope = node && new node.asyncHooks.AsyncResource("VirtualTimer");
    const timer: Timer = {
      atMs: this.#elapsedMs + Math.max(0, delayMs),
      callback: scope ? () => scope.runInAsyncScope(callback) : callback,
    };
    this.#timers.splice(this.#placeFor(timer.atMs), 0, timer);
    return () => {
      timer.callback = undefined;
    };
  }

  /** Moves time on, firing the timers on the way. */
  async advance(byMs: number): Promise<void> {
    const untilMs = this.#elapsedMs + byMs;
    do await drain();
    while (this.#fireNext(untilMs));
    this.#elapsedMs = Math.max(this.#elapsedMs, untilMs);
  }

  /** Jumps from timer to timer until `work` settles. It does not wait for real I/O. */
  async run<Result>(work: PromiseLike<Result>): Promise<Result> {
    let settled = false;
    const done = () => {
      settled = true;
    };
    work.then(done, done);
    for (await drain(); !settled; await drain()) this.#fireNext(Infinity);
    return work;
  }

  /** Puts the previous clock back. */
  restore(): void {
    this.#restore();
  }

  #fireNext(untilMs: number): boolean {
    for (
      let timer = this.#timers.at(-1);
      timer && timer.atMs <= untilMs;
      timer = this.#timers.at(-1)
    ) {
      this.#timers.pop();
      if (!timer.callback) continue;
      this.#elapsedMs = Math.max(this.#elapsedMs, timer.atMs);
      timer.callback();
      return true;
    }
    return false;
  }

  /** Timers due at the same time fire in the order in which they were set. */
  #placeFor(atMs: number): number {
    let [low, high] = [0, this.#timers.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#timers[middle]?.atMs ?? 0) > atMs) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** Puts every tool on a new virtual clock until its `restore` is called. */
export function useVirtualClock(options: VirtualClockOptions = {}): VirtualClock {
  return new VirtualClock(options);
}
