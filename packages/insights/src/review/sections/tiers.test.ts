import { expect, test } from "vitest";
import { PERIODS, seeded } from "../test-support/traffic.ts";
import { clockIn } from "../wording.ts";
import { tiersOf } from "./tiers.ts";

const HOURS = 168;
const WEEKS = 200;
const down = (from, usual) => (hour) => (hour >= from && hour < from + 3 ? 0.95 : usual);

/** A week of a chain of two. Within a session, each strategy fails every call or none. */
function weekOf(seed, { api, backup, size = 1, failure = "transient", dependsOn }) {
  const random = seeded(seed);
  const tried = () => ({ reached: 0, unserved: { transient: 0, [failure]: 0 } });
  const strategies = ["api", "backup"].map((name) => ({ name, dependsOn, ...tried() }));
  const history = strategies.map(() => Array.from({ length: HOURS }, tried));
  for (let hour = 0; hour < HOURS; hour++) {
    for (let made = 0; made < 30; made += size) {
      const calls = size === 1 ? 1 : Math.ceil(-Math.log(1 - random()) * size);
      for (const [tier, rateAt] of [api, backup].entries()) {
        const fails = random() < rateAt(hour);
        for (const sums of [strategies[tier], history[tier][hour]]) {
          sums.reached += calls;
          if (fails) sums.unserved[tier === 0 ? "transient" : failure] += calls;
        }
        if (!fails) break;
      }
    }
  }
  return tiersOf(
    { tried: async (asked) => asked.map(({ name }) => history[name === "api" ? 0 : 1]) },
    { tools: new Map([["stock", { strategies }]]) },
    { periods: PERIODS, clock: clockIn("UTC") },
  );
}

async function shareFound(chainOf) {
  let found = 0;
  for (let seed = 0; seed < WEEKS; seed++) {
    const tiers = await weekOf(seed, chainOf(seeded(WEEKS + seed)));
    if (tiers.some(({ verdict }) => verdict === "together")) found++;
  }
  return found / WEEKS;
}

const shared = { api: down(50, 0.05), backup: down(50, 0.05) };

test("a shared outage of three hours is found 95% of the time", async () => {
  expect(await shareFound(() => shared)).toBeGreaterThanOrEqual(0.95);
});

const cycle = (rate) => (hour) => rate * (1 + 0.4 * Math.sin((hour * Math.PI) / 12));

test.each([
  ["a sound fallback", () => ({ api: down(50, 0.05), backup: () => 0.05 })],
  ["a poor fallback", () => ({ api: down(50, 0.05), backup: () => 0.6 })],
  ["a fallback that is seldom tried", () => ({ api: down(50, 0.002), backup: () => 0.5 })],
  ["the same daily cycle", () => ({ api: cycle(0.2), backup: cycle(0.3) })],
  ["sessions that fail whole", () => ({ api: () => 0.05, backup: () => 0.3, size: 8 })],
  ["a few long sessions", () => ({ api: () => 0.03, backup: () => 0.3, size: 30 })],
  ["outages at different times", () => ({ api: down(50, 0.05), backup: down(90, 0.05) })],
])("independent tiers with %s are accused in at most 1% of weeks", async (_, chainOf) => {
  expect(await shareFound(chainOf)).toBeLessThanOrEqual(0.01);
});

test("the evidence is the spell, and a declared dependency is named", async () => {
  const [pair] = await weekOf(1, { ...shared, dependsOn: "pricing-db" });
  expect(pair).toMatchObject({ verdict: "together", dependsOn: "pricing-db" });
  expect(pair.sentence).toContain("The policy says that both depend on pricing-db.");
  const { from, to } = pair.evidence.params;
  expect(from <= "2026-03-11T02:00:00.000Z" && to >= "2026-03-11T05:00:00.000Z").toBe(true);
  expect(Date.parse(to) - Date.parse(from)).toBeLessThanOrEqual(6 * 3_600_000);
});

test.each([
  ["outside", { api: down(50, 0), backup: () => 1 }],
  ["during", { api: () => 0.05, backup: () => 0.6 }],
])("with no calls %s a bad spell, the data cannot tell", async (side, chain) => {
  expect(await weekOf(1, chain)).toMatchObject([
    { verdict: "cannot_tell", sentence: expect.stringContaining(`Too few came ${side}`) },
  ]);
});

test("a poor fallback that is as poor in an outage is left out", async () => {
  expect(await weekOf(1, { api: down(50, 0.05), backup: () => 0.6 })).toEqual([]);
});

test.each(["permanent", "partial"])("a %s failure is not a dependency's", async (failure) => {
  expect(await weekOf(1, { ...shared, failure })).toEqual([]);
});
