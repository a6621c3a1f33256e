import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import {
  attempt,
  call,
  DAY,
  foreignCall,
  HOUR,
  model,
  run,
  step,
  T0,
  traceIdOf,
} from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();
const twoDays = () => ({ project: t.project, from: new Date(T0), to: new Date(T0 + 2 * DAY) });
const getPrices = (more = {}) => t.store.getTool({ ...twoDays(), tool: "prices", ...more });
const skip = (strategy, reason) => ({ [Attr.strategy]: strategy, [Attr.skipReason]: reason });

/** One call an hour. Each try is a strategy, how it failed, and how long it took. */
function prices(trace, tries, { servedBy = undefined, skips = [], version = "1" } = {}) {
  const at = trace * HOUR;
  const labels = { [Attr.servedBy]: servedBy, [Attr.toolVersion]: version };
  return [
    { trace, id: 1, at, skips, attributes: call("prices", servedBy ? "ok" : "failed", labels) },
    ...tries.map(([strategy, failure, ms = 10], index) => ({
      trace,
      id: 2 + index,
      parent: 1,
      at: at + index,
      ms,
      attributes: {
        ...attempt("prices", strategy, failure),
        [Attr.tier]: strategy === "live" ? 0 : 1,
        [Attr.timeoutMs]: 2000,
        [Attr.completeness]: failure ? 0 : 0.9,
      },
    })),
  ];
}

test("the funnel counts calls, not attempts, even when the attempts come late", async () => {
  const spans = [
    ...prices(1, [["live"]], { servedBy: "live" }),
    ...prices(2, [["live", "transient"], ["live", "transient"], ["live"]], { servedBy: "live" }),
    ...prices(3, [["live", "transient"], ["live", "timeout", 2000], ["cache"]], {
      servedBy: "cache",
    }),
    ...prices(4, [["cache", "permanent"]], { skips: [skip("live", "circuit_open")] }),
  ];
  for (const span of spans) await t.write(span);

  const [live, cache] = (await getPrices()).strategies;
  expect(live).toMatchObject({
    name: "live",
    reached: 3,
    attempts: 6,
    served: 2,
    failed: { timeout: 1, transient: 0 },
    callsWithFailure: { timeout: 1, transient: 2 },
    skipped: { circuit_open: 1, budget: 0 },
    timeoutMs: 2000,
  });
  expect(cache).toMatchObject({ name: "cache", reached: 2, served: 1, failed: { permanent: 1 } });
  expect(live.completeness.filter(({ count }) => count)).toEqual([
    { above: null, upTo: 0, count: 4 },
    { above: 0.85, upTo: 0.9, count: 2 },
  ]);
  const holding = (ms) => live.latency.find(({ upTo }) => upTo >= ms).count;
  expect([holding(10), holding(2000)]).toEqual([5, 1]);
  expect(cache.latency.at(-1).upTo).toBeGreaterThanOrEqual(2000);
});

test("a breaker stays open through a failed probe, and closes when the system answers", async () => {
  await t.write(
    ...prices(1, [["live", "timeout"]]),
    ...prices(2, [], { skips: [skip("live", "circuit_open")] }),
    ...prices(3, [["live", "transient"]]),
    ...prices(4, [["live"]], { servedBy: "live" }),
  );
  const states = [];
  for (const hours of [2, 3, 4, 5]) {
    const { strategies } = await getPrices({ to: new Date(T0 + hours * HOUR) });
    states.push(strategies[0].breaker.state);
  }
  expect(states).toEqual(["closed", "open", "open", "closed"]);
});

test("versions are compared highest first, and one of them narrows the chain", async () => {
  await t.write(
    ...prices(1, [["live"]], { servedBy: "live", version: "9" }),
    ...prices(2, [["live", "timeout"]], { version: "10" }),
  );
  const { versions, strategies } = await getPrices({ toolVersion: "9" });
  expect(versions).toMatchObject([
    { version: "10", failureRate: 1 },
    { version: "9", failureRate: 0 },
  ]);
  expect(strategies).toMatchObject([{ reached: 1, served: 1, breaker: { state: "closed" } }]);
});

test("an error group has its count and trend in the range, and its first sighting ever", async () => {
  const failing = (trace, at, error, tool = "book", release = "1.0") => ({
    trace,
    id: 1,
    at,
    error,
    release,
    attributes: foreignCall(tool),
  });
  await t.write(
    failing(1, -DAY, "no seats on HAT001"),
    failing(2, HOUR, "no seats on HAT002"),
    failing(3, DAY, "no seats on HAT003", "change"),
    failing(4, DAY + HOUR, "no seats on HAT004", "book", "2.0"),
    failing(5, HOUR, "card declined"),
  );

  const { groups, periods } = await t.store.getErrorGroups(twoDays());
  expect(groups).toMatchObject([
    {
      message: "no seats on <n>",
      calls: 3,
      tools: ["book", "change"],
      firstSeenAt: new Date(T0 - DAY).toISOString(),
      examples: [4, 3, 2].map((trace) => ({ traceId: traceIdOf(trace) })),
    },
    { message: "card declined", calls: 1 },
  ]);
  const seen = periods.flatMap(({ from }, index) => Array(groups[0].trend[index]).fill(from));
  expect(seen.map(Date.parse)).toEqual([T0, T0 + DAY, T0 + DAY]);
  const narrowed = await t.store.getErrorGroups({ ...twoDays(), tool: "book", release: "1.0" });
  expect(narrowed.groups.find(({ id }) => id === groups[0].id)).toMatchObject({
    calls: 1,
    examples: [{ traceId: traceIdOf(2) }],
  });
});

test("the latest feedback overrules an output check, and counts where there was none", async () => {
  const checked = (trace, success) => ({
    trace,
    id: 1,
    at: trace * HOUR,
    attributes: run("clerk", { [Attr.runOutcome]: "completed", [Attr.runSuccess]: success }),
  });
  const say = (trace, success) =>
    t.store.addFeedback({ project: t.project, traceId: traceIdOf(trace), success });
  await say(3, true);
  await t.write(checked(1, true), checked(2, true), checked(3, undefined), checked(4, undefined));
  await say(2, true);
  await say(2, false);

  const { total, buckets } = await t.store.getAgent({ ...twoDays(), agent: "clerk" });
  expect(total).toMatchObject({ runs: 4, successes: 2, nonSuccesses: 1, successRate: 2 / 3 });
  const rates = buckets.flatMap(({ figures }) => (figures ? [figures.successRate] : []));
  expect(rates).toEqual([1, 0, 1, null]);
});

test("steps, tokens and failover belong to the nearest agent", async () => {
  const backup = { ...attempt(undefined, "backup"), [Attr.tier]: 1 };
  await t.write(
    { id: 1, attributes: run("clerk") },
    { id: 2, parent: 1, attributes: step(1) },
    { id: 3, parent: 2, attributes: model(100, 10) },
    { id: 4, parent: 3, attributes: attempt(undefined, "main", "rate_limited") },
    { id: 5, parent: 3, attributes: backup },
    { id: 6, parent: 1, attributes: step(2) },
    { id: 7, parent: 6, attributes: model(200, 20) },
    { id: 8, parent: 6, attributes: run("helper") },
    { id: 9, parent: 8, attributes: model(7, 1) },
  );

  expect((await t.store.getAgents(twoDays())).agents).toMatchObject([
    { name: "clerk", runs: 1, traces: 1, stepsPerRun: 2, inputTokens: 300, failoverRate: 0.5 },
    { name: "helper", runs: 1, traces: 0, stepsPerRun: 1, inputTokens: 7, failoverRate: 0 },
  ]);
  expect(await t.store.getAgent({ ...twoDays(), agent: "clerk" })).toMatchObject({
    models: [{ name: "small", calls: 2, outputTokens: 30 }],
    failover: [
      { name: "main", attempts: 1, answered: 0, failures: { rate_limited: 1 } },
      { name: "backup", attempts: 1, answered: 1 },
    ],
  });
});

test("a trend has gaps where a tool did not run", async () => {
  await t.write(
    ...prices(1, [["live"]], { servedBy: "live" }),
    ...prices(7, [["live", "timeout"]]),
  );
  const [trend] = (await t.store.getToolTrends(twoDays())).tools;
  expect(trend.calls.slice(0, 4)).toEqual([1, 0, 1, 0]);
  expect(trend.failureRate.slice(0, 4)).toEqual([0, null, 1, null]);
  expect(await t.store.getToolsWithTrends(twoDays())).toEqual({
    ...(await t.store.getTools(twoDays())),
    trends: (await t.store.getToolTrends(twoDays())).tools,
  });
});
