/** The SDK's only source of time and chance, so that a test can replace both. */
export interface Clock {
  /** Milliseconds since the epoch. It may jump, so it dates things and never measures them. */
  now(): number;
  /** Milliseconds from any fixed point. It never goes back. */
  monotonic(): number;
  /** Returns a function that cancels the timer. */
  setTimer(callback: () => void, delayMs: number): () => void;
  /** From 0 up to 1, for the jitter of waits. */
  random(): number;
}

/** A longer delay overflows `setTimeout`, which then fires at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonic: () => performance.now(),
  setTimer(callback, delayMs) {
    const timer = setTimeout(callback, Math.ceil(delayMs));
    return () => clearTimeout(timer);
  },
  random: () => Math.random(),
};
