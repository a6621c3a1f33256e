import { runInNewContext } from "node:vm";
import { lastGood, partial } from "@belay/sdk";
import { describe, expect, it } from "vitest";
import { recommend } from "./recommend.ts";
import { HANG, record, service } from "./test-support/record.ts";

const first = (settings) => ({ strategies: [settings] });
const steady = (seed, ms) => service(seed, (random) => [ms * (0.8 + 0.4 * random())]);
const hanging = (seed, rate) =>
  service(seed, (random) => (random() < rate ? HANG : [80 + 40 * random()]));
const once = { retry: { attempts: 1 }, breaker: false };

describe("where the data cannot tell", () => {
  it("gives a range for a timeout longer than any on record", async () => {
    const tuner = await record({ timeoutMs: 500, run: hanging(1, 0.2) });
    const { recorded, predicted, gaps } = tuner.predict(first({ timeoutMs: 4000 }));
    expect(predicted.success).toEqual({ value: null, low: recorded.success, high: 1 });
    expect(predicted.p95Ms).toEqual({
      value: null,
      low: expect.closeTo(500, -2),
      high: expect.closeTo(4000),
    });
    const calls = Math.round(400 * (1 - recorded.success));
    expect(gaps).toEqual([{ strategy: "primary", reason: "cut_short", calls }]);
  });

  it("gives a range for a tier that was never tried", async () => {
    const strategies = [
      { name: "api", run: steady(1, 100) },
      { name: "backup", timeoutMs: 900, costPerCall: 1, ...once, run: steady(2, 50) },
    ];
    const { predicted, gaps } = (await record({ strategies })).predict(first({ timeoutMs: 110 }));
    expect(gaps).toMatchObject([{ strategy: "backup", reason: "untried" }]);
    const share = gaps[0].calls / 400;
    expect(predicted.success).toEqual({ value: null, low: expect.closeTo(1 - share), high: 1 });
    expect(predicted.cost.value).toBeCloseTo(share);
  });

  it("does not take retries after errors for retries after timeouts", async () => {
    const run = service(1, (random, index) =>
      index % 10 === 0 ? HANG : [100, random() < 0.2 ? 503 : "data"],
    );
    const tuner = await record({ timeoutMs: 500, run });
    const { predicted, gaps } = tuner.predict(first({ retryTimeouts: true }));
    expect(gaps).toEqual([{ strategy: "primary", reason: "no_retries", calls: 40 }]);
    expect(predicted.success.value).toBeNull();
  });

  it("does not take a supplement's answers for a part as answers for the whole", async () => {
    const items = { wanted: (ids) => ids, keyOf: (id) => id, narrow: (_, ids) => ids };
    const strategies = [
      { name: "api", run: service(1, (_, ids) => [100, ids.slice(1)]) },
      { name: "store", supplement: true, run: service(2, (_, ids) => [10 * ids.length, ids]) },
    ];
    const tuner = await record({ items, strategies }, { input: () => [1, 2, 3, 4] });
    expect(tuner.predict(first({ timeoutMs: 50 })).gaps).toEqual([
      { strategy: "store", reason: "untried", calls: 400 },
    ]);
  });
});

describe("a prediction", () => {
  it("borrows from an outage for the calls within it, as tiers fail together", async () => {
    const isOutage = (index) => index >= 600 && index < 800;
    const chain = (timeoutMs) => ({
      strategies: [
        {
          name: "api",
          timeoutMs,
          ...once,
          run: service(1, (random, index) => [
            isOutage(index) ? 900 : 100,
            random() < 0.25 ? 503 : "data",
          ]),
        },
        {
          name: "backup",
          ...once,
          run: service(2, (_, index) => [50, isOutage(index) ? 503 : "data"]),
        },
      ],
    });
    const tuner = await record(chain(1000), { calls: 1400 });
    const { predicted } = tuner.predict(first({ timeoutMs: 500 }));
    const real = (await record(chain(500), { calls: 1400 })).recorded;
    // Independent tiers would have given 0.95.
    expect(real.success).toBeCloseTo(6 / 7);
    expect(Math.abs(predicted.success.value - real.success)).toBeLessThan(0.02);
    expect(tuner.predict(first({ timeoutMs: 500 })).predicted).toEqual(predicted);
  });

  const chain = ({ budgetMs = 4000, attempts = 2, minCompleteness = 0.5 }) => ({
    budgetMs,
    strategies: [
      {
        name: "api",
        minCompleteness,
        retry: { attempts, baseDelayMs: 100 },
        breaker: false,
        run: service(1, (random) => {
          const draw = random();
          if (draw < 0.08) return HANG;
          return [100, draw < 0.4 ? 503 : partial("data", { completeness: draw < 0.6 ? 0.6 : 1 })];
        }),
      },
      {
        name: "paid",
        ...once,
        costPerCall: 1,
        run: service(2, (random) => [200 + 100 * random(), random() < 0.2 ? 503 : "data"]),
      },
    ],
  });

  it.each([
    [{ attempts: 1 }],
    [{ attempts: 4 }],
    [{ minCompleteness: 0.9 }],
    // The reserve of "paid" shrinks with the budget, to less than some of its answers take.
    [{ budgetMs: 1000 }],
  ])("for %o agrees with really running it", async ({ budgetMs, ...strategy }) => {
    const tuner = await record(chain({}), { calls: 1500 });
    const { predicted } = tuner.predict({ budgetMs, strategies: [strategy] });
    const real = (await record(chain({ budgetMs, ...strategy }), { calls: 1500 })).recorded;
    expect(Math.abs(real.completeness - tuner.recorded.completeness)).toBeGreaterThan(0.005);
    for (const figure of ["success", "completeness", "cost"]) {
      expect(Math.abs(predicted[figure].value - real[figure])).toBeLessThan(0.03);
    }
    expect(predicted.p95Ms.value / real.p95Ms).toBeCloseTo(1, 1);
  });

  it("warns that a breaker would open", async () => {
    const tuner = await record({ run: steady(1, 100) });
    expect(tuner.predict(first({ timeoutMs: 115 })).strained).toEqual([]);
    expect(tuner.predict(first({ timeoutMs: 90 })).strained).toEqual(["primary"]);
  });

  it("ends for a tool that retries without limit or wait", async () => {
    const retry = { attempts: 1e9, baseDelayMs: 0 };
    const tuner = await record({ retry, run: steady(1, 100) }, { calls: 5 });
    const { predicted } = tuner.predict(first({ timeoutMs: 50, retryTimeouts: true }));
    expect(predicted.success).toEqual({ value: null, low: 0, high: 1 });
  });

  it("refuses what defineTool would", async () => {
    const strategies = [
      { name: "a", run: steady(1, 10) },
      lastGood({ scope: "shared", reserveMs: 3000 }),
    ];
    const tuner = await record({ strategies }, { calls: 1 });
    expect(() => tuner.predict({ budgetMs: 2000, strategies: [] })).toThrow("reserveMs adds up to");
    expect(() => tuner.predict({ strategies: [{}, {}, {}] })).toThrow("the tool has 2");
    expect(() => tuner.predict({ strategies: [{}, { attempts: 2 }] })).toThrow("not retried");
  });

  it("shows the change as code, in which a name stays text", async () => {
    const name = '"}); throw 1 /*\n`';
    const strategies = [
      { name: "a", run: steady(1, 10) },
      { name, retry: { baseDelayMs: 50 }, run: steady(2, 10) },
    ];
    const tuner = await record({ name, strategies }, { calls: 1 });
    const changed = { timeoutMs: 700, retryTimeouts: true, minCompleteness: 0.5 };
    const { code } = tuner.predict({ budgetMs: 5000, strategies: [{}, changed] });
    const on = ["transient", "rate_limited", "timeout"];
    expect(runInNewContext(code, { defineTool: (definition) => definition })).toEqual({
      name,
      budgetMs: 5000,
      strategies: [{ name, timeoutMs: 700, retry: { baseDelayMs: 50, on } }],
    });
  });
});

describe("a write", () => {
  const write = () => ({
    effect: "write",
    idempotent: false,
    timeoutMs: 900,
    run: hanging(1, 0.1),
  });

  it("is never retried, and gets no recommendation", async () => {
    const tuner = await record(write(), { calls: 100 });
    for (const retry of [{ attempts: 2 }, { retryTimeouts: true }]) {
      expect(() => tuner.predict(first(retry))).toThrow("one attempt each");
    }
    expect(recommend(tuner)).toEqual([]);
  });

  it("ends as unknown under a tighter timeout, and goes to no other strategy", async () => {
    const strategies = [
      { name: "a", run: steady(1, 100) },
      { name: "b", run: steady(2, 10) },
    ];
    const tuner = await record({ effect: "write", strategies }, { calls: 100 });
    const { predicted } = tuner.predict(first({ timeoutMs: 100 }));
    expect(predicted.unknown.value).toBeGreaterThan(0.35);
    expect(predicted.success.value).toBeCloseTo(1 - predicted.unknown.value);
    expect(predicted.fallback.high).toBe(0);
  });
});

describe("recommendations", () => {
  it("cut a timeout that only hangs reach", async () => {
    const strategies = [
      { name: "api", timeoutMs: 5000, ...once, run: hanging(1, 0.1) },
      { name: "backup", run: steady(2, 200) },
    ];
    const [best, ...rest] = recommend(await record({ strategies }));
    expect(best.title).toBe("Time api out at 250 ms");
    expect(best.why).toMatch(
      /99% of its replies come within 1\d\d ms.*p95 falls from 5\.\d+ s to 4/,
    );
    expect(best.code).toContain("timeoutMs: 250,");
    expect(rest).toEqual([]);
  });

  it("add an attempt where retries are seen to work", async () => {
    const run = service(1, (random) => [100, random() < 0.3 ? 503 : "data"]);
    const tuner = await record({ retry: { attempts: 2, baseDelayMs: 10 }, run });
    expect(recommend(tuner).map(({ title }) => title)).toEqual(["Give primary 3 attempts"]);
  });

  it("leave alone a healthy tool, and one whose retries do not help", async () => {
    expect(recommend(await record({ run: steady(1, 100) }))).toEqual([]);
    const run = service(1, (_, index) => [5, index % 8 === 0 ? 503 : "data"]);
    const stubborn = await record({ retry: { attempts: 2, baseDelayMs: 1 }, run });
    expect(recommend(stubborn).map(({ title }) => title)).not.toContain("Give primary 3 attempts");
  });
});
