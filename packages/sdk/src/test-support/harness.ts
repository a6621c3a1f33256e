import { onTestFinished, vi } from "vitest";
import { defineTool, sleep } from "../index.ts";
import { recordSpans, useVirtualClock } from "../testing/index.ts";

export const START = Date.parse("2026-03-02T12:00:00Z");

/** A virtual clock for one test. With `jitter`, every backoff is that share of its limit. */
export function virtualTime({ jitter = undefined } = {}) {
  const clock = useVirtualClock({ start: START });
  if (jitter !== undefined) vi.spyOn(clock, "random").mockReturnValue(jitter);
  onTestFinished(() => clock.restore());
  return clock;
}

export function tracedSpans() {
  const recording = recordSpans();
  onTestFinished(recording.restore);
  return recording.spans;
}

/** A read tool whose strategies are named a, b, c and so on. A plain function stands for `{ run }`. */
export function chainOf(strategies, settings = {}) {
  return defineTool({
    name: "lookup",
    effect: "read",
    strategies: strategies.map((strategy, index) => {
      if (strategy.isCache) return strategy;
      const given = typeof strategy === "function" ? { run: strategy } : strategy;
      return { name: "abcdef"[index], ...given };
    }),
    ...settings,
  });
}

export const httpError = (status, headers = {}) =>
  Object.assign(new Error(`upstream.internal said ${status}`), { status, headers });
export const fails = (status, headers) => () => Promise.reject(httpError(status, headers));
export const hangs = () => new Promise(() => {});
export const after = (delayMs, run) => (input, attempt) =>
  sleep(delayMs).then(() => run(input, attempt));

/** Runs each function once, and then keeps to the last. */
export function inTurn(...runs) {
  let next = 0;
  return (input, attempt) => runs[Math.min(next++, runs.length - 1)](input, attempt);
}

/** The log of a result, as in `["a failed timeout", "b ok"]`. */
export const story = ({ attempts }) =>
  attempts.map(({ strategy, outcome, failure }) =>
    `${strategy} ${outcome} ${failure?.mode ?? ""}`.trim(),
  );
