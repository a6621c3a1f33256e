import { getEventListeners } from "node:events";
import { describe, expect, it, vi } from "vitest";
import { after, chainOf, fails, hangs, story, virtualTime } from "../test-support/harness.ts";

describe("the budget", () => {
  it("ends a call after 10 s although its strategy ignores the signal", async () => {
    const clock = virtualTime();
    const result = await clock.run(chainOf([hangs]).call({}));
    expect(result).toMatchObject({ status: "failed", failure: { mode: "timeout" } });
    expect(clock.monotonic()).toBe(10_000);
  });

  it("holds on the real clock too", async () => {
    const result = await chainOf([{ run: hangs, timeoutMs: 5 }, () => 1]).call({});
    expect(story(result)).toEqual(["a failed timeout", "b ok"]);
  });

  it("does not take a wait that would not fit", async () => {
    const clock = virtualTime({ jitter: 0.9 });
    const result = await clock.run(chainOf([fails(503)], { budgetMs: 2000 }).call({}));
    expect(result.attempts).toHaveLength(2);
    expect(clock.monotonic()).toBe(900);
  });

  it("gives a cache at the end its turn after two hangs", async () => {
    const clock = virtualTime();
    const result = await clock.run(chainOf([hangs, hangs, after(50, () => "cached")]).call({}));
    expect(story(result)).toEqual(["a failed timeout", "b failed timeout", "c ok"]);
  });

  it("holds back what a later strategy asks for", async () => {
    const clock = virtualTime();
    const result = await clock.run(chainOf([hangs, { run: hangs, reserveMs: 7000 }]).call({}));
    expect(result.attempts.map(({ durationMs }) => durationMs)).toEqual([3000, 7000]);
  });

  it("skips a strategy with no useful time left, and records it", async () => {
    const clock = virtualTime();
    const run = vi.fn();
    const result = await clock.run(chainOf([hangs, { run, reserveMs: 0 }]).call({}));
    expect(result.skipped).toEqual([{ strategy: "b", reason: "budget" }]);
    expect(run).not.toHaveBeenCalled();
  });
});

describe("an attempt", () => {
  it("has a signal of its own, which only its own end aborts", async () => {
    const clock = virtualTime();
    const signals = [];
    const keeping =
      (run) =>
      (_, { signal }) =>
        signals.push(signal) && run();
    await clock.run(chainOf([{ run: keeping(hangs), timeoutMs: 100 }, keeping(() => 1)]).call({}));
    expect(signals.map(({ reason }) => reason?.name)).toEqual(["TimeoutError", undefined]);
  });

  it("finds its signal aborted when it first reads it too late", async () => {
    const clock = virtualTime();
    let aborted;
    const run = after(200, (_, attempt) => {
      aborted = attempt.signal.aborted;
    });
    await clock.run(chainOf([{ run, timeoutMs: 100 }]).call({}));
    await clock.advance(100);
    expect(aborted).toBe(true);
  });

  it.each([
    ["result", () => "late"],
    ["rejection", fails(503)],
  ])("changes nothing with a late %s, so the fallback runs once", async (_, late) => {
    const clock = virtualTime();
    const fallback = vi.fn(after(500, () => "fallback"));
    const result = await clock.run(
      chainOf([{ run: after(200, late), timeoutMs: 100 }, fallback]).call({}),
    );
    expect(result.data).toBe("fallback");
    expect(story(result)).toEqual(["a failed timeout", "b ok"]);
    expect(fallback).toHaveBeenCalledOnce();
  });
});

describe("the caller's abort", () => {
  const reason = new Error("the user left");

  it("stops a call before it starts", async () => {
    const run = vi.fn();
    await expect(chainOf([run]).call({}, { signal: AbortSignal.abort(reason) })).rejects.toBe(
      reason,
    );
    expect(run).not.toHaveBeenCalled();
  });

  it.each([
    ["an attempt", hangs],
    ["a backoff", fails(503)],
  ])("ends %s at once, with no further attempt", async (_, behaviour) => {
    const clock = virtualTime({ jitter: 0.9 });
    const controller = new AbortController();
    const run = vi.fn(behaviour);
    const call = chainOf([run, run]).call({}, { signal: controller.signal });
    await clock.advance(100);
    controller.abort(reason);

    await expect(call).rejects.toBe(reason);
    expect(clock.pendingTimers).toBe(0);
    expect(run).toHaveBeenCalledOnce();
  });

  it("reaches the running strategy", async () => {
    const controller = new AbortController();
    let seen;
    const run = (_, { signal }) => {
      controller.abort(reason);
      seen = signal.reason;
    };
    await expect(chainOf([run]).call({}, { signal: controller.signal })).rejects.toBe(reason);
    expect(seen).toBe(reason);
  });

  it("is watched by one listener for many calls, and by none after them", async () => {
    const clock = virtualTime();
    const { signal } = new AbortController();
    const tool = chainOf([after(10, () => 1)]);
    const calls = Array.from({ length: 50 }, () => tool.call({}, { signal }));
    expect(getEventListeners(signal, "abort")).toHaveLength(1);

    await clock.run(Promise.all(calls));
    expect(getEventListeners(signal, "abort")).toHaveLength(0);
    expect(clock.pendingTimers).toBe(0);
  });
});
