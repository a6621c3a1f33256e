import type { Clock } from "./clock.ts";
import { onAbort } from "./on-abort.ts";

export const TIMED_OUT = Symbol("timed out");

/** Waits for `work` no longer than the time or the signal allows, and leaves nothing behind. */
export function within<Value>(
  work: PromiseLike<Value>,
  clock: Clock,
  timeoutMs: number,
  signal: AbortSignal | undefined,
): Promise<Value | typeof TIMED_OUT> {
  let cancelTimer: (() => void) | undefined;
  let unwatch: (() => void) | undefined;
  return new Promise<Value | typeof TIMED_OUT>((resolve, reject) => {
    work.then(resolve, reject);
    signal?.throwIfAborted();
    cancelTimer = clock.setTimer(() => resolve(TIMED_OUT), timeoutMs);
    unwatch = signal && onAbort(signal, () => reject(signal.reason));
  }).finally(() => {
    cancelTimer?.();
    unwatch?.();
  });
}
