import { describe, expect, it, vi } from "vitest";
import {
  after,
  chainOf,
  fails,
  hangs,
  story,
  tracedSpans,
  virtualTime,
} from "../test-support/harness.ts";

const hedge = (run) => ({ run, hedgeAfterMs: 100 });
const fallbackFlags = (spans) =>
  ["activated", "served"].map((flag) => spans.at(-1).attributes[`belay.fallback.${flag}`]);

describe("a hedge", () => {
  it("does not start when the primary answers in time", async () => {
    const clock = virtualTime();
    expect(story(await clock.run(chainOf([after(99, () => 1), hedge(() => 2)]).call({})))).toEqual([
      "a ok",
    ]);
  });

  it("that wins aborts the primary, and counts as a fallback", async () => {
    const clock = virtualTime();
    const spans = tracedSpans();
    const primary = vi.fn(hangs);
    const result = await clock.run(chainOf([primary, hedge(after(20, () => 2))]).call({}));

    expect(story(result)).toEqual(["b ok", "a cancelled"]);
    expect(clock.monotonic()).toBe(120);
    expect(primary.mock.calls[0][1].signal.aborted).toBe(true);
    expect(spans[0].attributes["belay.hedge"]).toBe(true);
    expect(fallbackFlags(spans)).toEqual([true, true]);
  });

  it("that loses does not count as a fallback", async () => {
    const clock = virtualTime();
    const spans = tracedSpans();
    const result = await clock.run(chainOf([after(150, () => 1), hedge(hangs)]).call({}));
    expect(story(result)).toEqual(["a ok", "b cancelled"]);
    expect(fallbackFlags(spans)).toEqual([false, false]);
  });

  it("that fails leaves the primary running", async () => {
    const clock = virtualTime();
    const result = await clock.run(
      chainOf([after(500, () => 1), hedge(fails(400)), () => 3]).call({}),
    );
    expect(story(result)).toEqual(["b failed permanent", "a ok"]);
  });

  it("is an ordinary fallback when the primary fails early", async () => {
    const clock = virtualTime();
    const result = await clock.run(chainOf([after(10, fails(400)), hedge(() => 2)]).call({}));
    expect(result.attempts[1]).toMatchObject({ outcome: "ok", hedge: false });
    expect(clock.monotonic()).toBe(10);
  });

  it("also starts while the primary waits to retry", async () => {
    const clock = virtualTime({ jitter: 0.9 });
    const result = await clock.run(chainOf([fails(503), hedge(() => 2)]).call({}));
    expect(story(result)).toEqual(["a failed transient", "b ok"]);
    expect([clock.monotonic(), clock.pendingTimers]).toEqual([100, 0]);
  });
});

describe("a condition", () => {
  const tool = chainOf([
    { run: () => "eu", when: (_, { context }) => context.region === "eu" },
    () => "any",
  ]);

  it("skips its strategy, and the skip is recorded", async () => {
    expect((await tool.call({}, { context: { region: "eu" } })).data).toBe("eu");
    expect(await tool.call({}, { context: { region: "us" } })).toMatchObject({
      data: "any",
      skipped: [{ strategy: "a", reason: "condition" }],
    });
  });

  it("that throws fails the attempt, where it can be seen", async () => {
    expect(story(await tool.call({}))).toEqual(["a failed permanent", "b ok"]);
  });

  it("that rules out every strategy fails the call", async () => {
    const result = await chainOf([{ run: () => 1, when: () => false }]).call({});
    expect(result).toMatchObject({ status: "failed", failure: { type: "no_strategy" } });
  });
});
