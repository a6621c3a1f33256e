import { expect, it, onTestFinished, vi } from "vitest";
import { asks, call, shop, statuses } from "../run/test-support/shop.ts";
import { chainOf, story, virtualTime } from "../test-support/harness.ts";
import { injectFaults } from "./index.ts";

function inject(rules, options = undefined) {
  const faults = injectFaults(rules, options);
  onTestFinished(faults.restore);
  return faults;
}

const once = (run) => ({ run, timeoutMs: 1000, retry: { attempts: 1 }, breaker: false });

it.each([
  [
    { status: 429, retryAfterMs: 1500 },
    { failure: { mode: "rate_limited", retryAfterMs: 1500 } },
    0,
  ],
  [{ error: new RangeError("odd") }, { failure: { type: "RangeError" } }, 0],
  [{ hang: true }, { failure: { mode: "timeout" } }, 0],
  [{ slowMs: 300 }, { status: "ok", attempts: [{ durationMs: 300 }] }, 1],
  [{ partial: 0.6 }, { status: "partial", data: [1, 2, 3], completeness: 0.6 }, 1],
  [{ weak: { owner: "legal" } }, { status: "ok", weakGrounding: { owner: "legal" } }, 1],
  [{ kind: "write", status: 400 }, { status: "ok" }, 1],
  [{ kind: "read", status: 400 }, { status: "failed" }, 0],
  [{ loseResponse: true }, { failure: { type: "ECONNRESET" } }, 1],
])("injects %o", async (fault, expected, runs) => {
  const clock = virtualTime();
  const run = vi.fn(() => [1, 2, 3, 4, 5]);
  inject([fault]);
  expect(await clock.run(chainOf([once(run)]).call({}))).toMatchObject(expected);
  expect(run).toHaveBeenCalledTimes(runs);
});

it("hits only the named tool, strategy, call and attempt, until it is restored", async () => {
  const clock = virtualTime();
  const [tool, other] = ["lookup", "other"].map((name) => chainOf([() => 1], { name }));
  const faults = inject([
    { tool: "lookup", call: [2, 4], attempt: 1, status: 503 },
    { strategy: "b", status: 400 },
  ]);
  const stories = [];
  for (const next of [tool, other, other, tool, tool])
    stories.push(story(await clock.run(next.call({}))).join(", "));
  expect(stories).toEqual(["a ok", "a ok", "a ok", "a failed transient, a ok", "a ok"]);
  expect(faults.hits).toBe(1);

  faults.restore();
  expect(story(await tool.call({}))).toEqual(["a ok"]);
});

it("hits a share of attempts, the same ones for the same seed", async () => {
  async function failures(seed) {
    const faults = inject([{ rate: 0.25, status: 400 }], { seed });
    const results = await Promise.all(
      Array.from({ length: 2000 }, () => chainOf([once(() => 1)]).call({})),
    );
    faults.restore();
    return results.flatMap(({ status }, index) => (status === "failed" ? index : []));
  }
  const first = await failures(7);
  expect(first.length / 2000).toBeCloseTo(0.25, 1);
  expect(await failures(7)).toEqual(first);
  expect(await failures(8)).not.toEqual(first);
});

it("refuses a rule that would do nothing", () => {
  expect(() => injectFaults([{ tool: "t" }])).toThrow("give exactly one of");
  expect(() => injectFaults([{ tools: "t", hang: true }])).toThrow("did you mean tool?");
});

it("leaves an agent's models alone unless a rule names them", async () => {
  const { run } = shop([asks(call("lookup")), "Sorry."]);
  inject([{ status: 400 }]);

  expect(statuses(await run())).toEqual(["lookup failed"]);
});
