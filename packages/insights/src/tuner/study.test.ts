import { empty, lastGood, partial, ToolError } from "@belay/sdk";
import { expect, it } from "vitest";
import { HANG, httpError, record, service } from "./test-support/record.ts";

/** Every way for an attempt to go. */
const erratic = (seed, answer = () => "data") =>
  service(seed, (random, input, attempt) => {
    const [draw, ms] = [random(), 20 + random() * 600];
    if (draw < 0.15) return HANG;
    if (draw < 0.3) return [ms, 503];
    if (draw < 0.35) return [ms, httpError(429, { "retry-after": random() < 0.5 ? "1" : "30" })];
    if (draw < 0.4) return [ms, random() < 0.5 ? 400 : 408];
    return [ms, answer(random, input, attempt)];
  });
const someOf = (random, ids) => ids.filter(() => random() < 0.7);
const someShare = (random) => partial("data", { completeness: [1, 0.8, 0.3][(random() * 3) | 0] });
const items = { wanted: (ids) => ids, keyOf: (id) => id, narrow: (_, ids) => ids };
const timed = { timeoutMs: 500, retry: { baseDelayMs: 200 } };
const attemptsOf = ({ cases }) => cases.flatMap(({ call }) => call.attempts);
const skipped = (reason) => (tuner) =>
  tuner.cases.some(({ call }) => call.skips.some((skip) => skip.reason === reason));

const CHAINS = {
  "merging and supplements": {
    shows: ({ cases }) => cases.some(({ steps }) => steps.some((step) => step.isNarrowed)),
    items,
    strategies: [
      { name: "a", ...timed, minCompleteness: 0.75, run: erratic(1, someOf) },
      { name: "b", ...timed, minCompleteness: 0.9, costPerCall: 2, run: erratic(2, someOf) },
      { name: "c", ...timed, supplement: true, run: erratic(3, someOf) },
      lastGood({ scope: "shared", supplement: true, maxAgeMs: 2000 }),
    ],
  },
  pages: {
    shows: ({ cases }) => cases.some(({ steps }) => steps.some((step) => step.hasNextPage)),
    items,
    ...timed,
    maxPages: 3,
    run: erratic(4, (_, ids, { continuation = "0" }) => {
      const next = Number(continuation) + 2;
      return partial(ids.slice(next - 2, next), { continuation: next < 5 ? String(next) : null });
    }),
  },
  hedges: {
    shows: (tuner) => attemptsOf(tuner).some(({ outcome }) => outcome === "cancelled"),
    strategies: [
      { name: "a", ...timed, run: erratic(5, someShare) },
      { name: "b", ...timed, hedgeAfterMs: 250, costPerCall: 1, run: erratic(6, someShare) },
      { name: "c", ...timed, run: erratic(7) },
    ],
  },
  "open breakers": {
    shows: skipped("circuit_open"),
    strategies: [
      { name: "a", ...timed, breaker: { failures: 2, cooldownMs: 3000 }, run: erratic(8) },
      { name: "b", ...timed, breaker: { failures: 2, cooldownMs: 1000 }, run: erratic(9) },
    ],
  },
  "conditions and a spent retry cap": {
    shows: skipped("condition"),
    retryCap: { minRetries: 1, share: 0 },
    strategies: [
      { name: "a", ...timed, when: ([id]) => id % 3 > 0, run: erratic(10) },
      { name: "b", ...timed, run: erratic(11) },
    ],
  },
  "a budget that runs out": {
    shows: skipped("budget"),
    budgetMs: 900,
    strategies: [
      {
        name: "a",
        retry: { on: ["transient", "timeout", "partial"] },
        run: erratic(12, someShare),
      },
      { name: "b", reserveMs: 0, run: erratic(13) },
      { name: "c", run: erratic(14) },
    ],
  },
  "timers that fire late": {
    shows: (tuner) =>
      attemptsOf(tuner).some(({ durationMs, timeoutMs }) => durationMs > timeoutMs + 50),
    lateMs: 80,
    // A wait that ends too late for its retry leaves no span.
    unseenMs: 200 + 80,
    budgetMs: 1500,
    strategies: [
      {
        name: "a",
        ...timed,
        retry: { baseDelayMs: 100, on: ["timeout", "transient"] },
        run: erratic(19),
      },
      { name: "b", retry: { baseDelayMs: 100 }, run: erratic(20) },
    ],
  },
  "empty answers, broken rules and retry_once": {
    shows: ({ cases }) => cases.some(({ steps }) => steps.some((step) => step.isFinal)),
    onFailure: { timeout: "retry_once", error: "retry_once" },
    strategies: [
      {
        name: "a",
        ...timed,
        onEmpty: "next",
        run: erratic(15, (random) => (random() < 0.8 ? empty() : new ToolError("Not allowed."))),
      },
      { name: "b", ...timed, run: erratic(16, (random) => (random() < 0.3 ? empty() : "data")) },
    ],
  },
  "a write that is retried once": {
    shows: (tuner) => attemptsOf(tuner).some(({ attempt }) => attempt === 2),
    effect: "write",
    idempotent: true,
    onFailure: { error: "handoff", unknown: "retry_once" },
    strategies: [
      { name: "a", timeoutMs: 500, run: erratic(17) },
      { name: "b", timeoutMs: 500, run: erratic(18) },
    ],
  },
};

it.each(Object.entries(CHAINS))(
  "reproduces every call of a chain with %s",
  async (_, { shows, lateMs, unseenMs = 2, ...definition }) => {
    const input = (index) => [0, 1, 2, 3, 4].map((id) => id + index);
    const tuner = await record(definition, { calls: 300, input, lateMs });
    expect(shows(tuner)).toBe(true);
    const astray = tuner.cases.filter(
      (each) => !each.isReproduced || Math.abs(each.overheadMs) > unseenMs,
    );
    expect(astray.slice(0, 1).map(({ call, overheadMs }) => ({ overheadMs, ...call }))).toEqual([]);

    const { recorded, predicted, ...evidence } = tuner.predict({ strategies: [] });
    expect(evidence).toMatchObject({ code: "", borrowedCalls: 0, heldCalls: 0, gaps: [] });
    for (const [figure, { low, high }] of Object.entries(predicted)) {
      expect([figure, low, high]).toEqual([figure, expect.closeTo(recorded[figure], 6), low]);
    }
  },
);
