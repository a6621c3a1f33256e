import { describe, expect, it, vi } from "vitest";
import {
  after,
  chainOf,
  fails,
  hangs,
  inTurn,
  story,
  virtualTime,
} from "../test-support/harness.ts";

const guarded = (run, settings = {}) => ({
  run,
  retry: { attempts: 1 },
  breaker: { failures: 2, cooldownMs: 5000 },
  ...settings,
});
const OPEN = [{ strategy: "a", reason: "circuit_open" }];

async function callInTurn(tool, count) {
  const results = [];
  for (let call = 0; call < count; call++) results.push(await tool.call({}));
  return results;
}

describe("a circuit breaker", () => {
  it("opens after ten failures in a row by default, and its strategy is then skipped", async () => {
    virtualTime();
    const run = vi.fn(fails(503));
    const results = await callInTurn(chainOf([{ run, retry: { attempts: 1 } }, () => 1]), 12);
    expect(run).toHaveBeenCalledTimes(10);
    expect(results[11]).toMatchObject({ status: "ok", skipped: OPEN });
  });

  it.each([
    [
      "a success comes between",
      inTurn(
        fails(503),
        () => 1,
        fails(503),
        () => 1,
      ),
      {},
    ],
    ["the failures are the caller's", fails(404), {}],
    ["the failures are rate limits", fails(429), {}],
    ["it is turned off", fails(503), { breaker: false }],
  ])("stays closed when %s", async (_, run, settings) => {
    virtualTime();
    const results = await callInTurn(chainOf([guarded(run, settings)]), 20);
    expect(results.flatMap(({ skipped }) => skipped)).toEqual([]);
  });

  it("lets one probe through after the cooldown, and closes if that succeeds", async () => {
    const clock = virtualTime();
    const tool = chainOf([
      guarded(
        inTurn(
          fails(503),
          fails(503),
          after(10, () => 1),
        ),
      ),
    ]);
    await callInTurn(tool, 2);
    await clock.advance(4999);
    expect(await tool.call({})).toMatchObject({
      status: "failed",
      failure: { mode: "transient" },
      skipped: OPEN,
    });

    await clock.advance(1);
    const threeAtOnce = () => clock.run(Promise.all([1, 2, 3].map(() => tool.call({}))));
    expect((await threeAtOnce()).map(({ status }) => status)).toEqual(["ok", "failed", "failed"]);
    expect((await threeAtOnce()).map(({ status }) => status)).toEqual(["ok", "ok", "ok"]);
  });

  it("opens for another cooldown when the probe fails", async () => {
    const clock = virtualTime();
    const tool = chainOf([guarded(fails(503))]);
    await callInTurn(tool, 2);
    await clock.advance(5000);
    expect((await callInTurn(tool, 2)).map(story)).toEqual([["a failed transient"], []]);
  });

  it("is not left stuck by a probe whose caller aborts", async () => {
    const clock = virtualTime();
    const tool = chainOf([guarded(inTurn(fails(503), fails(503), hangs, () => 1))]);
    await callInTurn(tool, 2);
    await clock.advance(5000);
    const controller = new AbortController();
    const probe = tool.call({}, { signal: controller.signal });
    controller.abort();
    await expect(probe).rejects.toThrow("aborted");
    expect((await tool.call({})).status).toBe("ok");
  });

  it("is shared by the strategies of any tool that name one dependency, and by no other", async () => {
    virtualTime();
    await callInTurn(chainOf([guarded(fails(503), { dependsOn: "db" })]), 2);
    const other = chainOf([guarded(() => 1, { dependsOn: "db" }), guarded(() => 2)], {
      name: "other",
    });
    expect(await other.call({})).toMatchObject({ data: 2, skipped: OPEN });
  });

  it("ends the retries of the call that opens it, without a wait", async () => {
    const clock = virtualTime({ jitter: 0.5 });
    const result = await clock.run(
      chainOf([guarded(fails(503), { retry: { attempts: 5 } }), () => 1]).call({}),
    );
    expect(story(result)).toEqual(["a failed transient", "a failed transient", "b ok"]);
    expect(clock.monotonic()).toBe(500);
  });
});

describe("the retry cap", () => {
  async function retriesIn(clock, tool, calls) {
    const results = await clock.run(
      Promise.all(Array.from({ length: calls }, () => tool.call({}))),
    );
    return results.reduce((sum, { attempts }) => sum + attempts.length - 1, 0);
  }

  it("holds retries to a fifth of the traffic plus 100, and recovers", async () => {
    const clock = virtualTime();
    const tool = chainOf([fails(429)]);
    expect(await retriesIn(clock, tool, 1000)).toBe(300);
    await clock.advance(10_000);
    expect(await retriesIn(clock, tool, 10)).toBe(20);
  });

  it("can be turned off", async () => {
    expect(await retriesIn(virtualTime(), chainOf([fails(429)], { retryCap: false }), 1000)).toBe(
      2000,
    );
  });
});
