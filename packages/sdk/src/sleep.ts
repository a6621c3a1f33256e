import { onAbort } from "./on-abort.ts";
import { runtime } from "./runtime.ts";

/** Waits on the SDK's clock, real or virtual. An abort rejects it at once with the signal's reason. */
export function sleep(delayMs: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancelTimer = runtime.clock.setTimer(() => {
      unwatch?.();
      resolve();
    }, delayMs);
    const unwatch =
      signal &&
      onAbort(signal, () => {
        cancelTimer();
        unwatch?.();
        reject(signal.reason);
      });
  });
}
