import { defineTool, empty, partial, sleep, stale } from "../index.ts";
import { seededRandom } from "../testing/index.ts";
import { httpError, START } from "./harness.ts";

export const RAW_ERROR = /upstream\.internal|ECONNRESET|undefined/;

/**
 * A random chain, with a random fault for each attempt and perhaps an abort. `offers` lists the
 * data that strategies gave while it was still wanted, which is all that a result can be made of.
 */
export function randomScenario(seed, clock) {
  const random = seededRandom(seed);
  const chance = (share) => random() < share;
  const upTo = (limit) => Math.floor(random() * (limit + 1));
  const oneOf = (...options) => options[upTo(options.length - 1)];
  const maybe = (share, value) => (chance(share) ? value : undefined);

  const budgetMs = oneOf(5, 100, 1000, 10_000);
  const keys = chance(0.5) ? Array.from({ length: 1 + upTo(5) }, (_, key) => key) : undefined;
  const maxAgeMs = maybe(0.3, 3_600_000);
  const count = 1 + upTo(3);
  const offers = [];
  const attempts = [];

  function offer(tier, asked, signal) {
    const asOf = maybe(0.3, oneOf(clock.now() - 1000, clock.now() - 60_000, START - 86_400_000));
    const completeness = oneOf(1, 1, 0.99, 0.6, 0.3, 0);
    const given = { tier, asOf, completeness, id: offers.length };
    given.data = keys
      ? asked.filter(() => chance(completeness)).map((key) => ({ key, id: given.id }))
      : { id: given.id };
    if (!signal.aborted && !(maxAgeMs && asOf < START - maxAgeMs)) offers.push(given);
    const answer =
      completeness < 1
        ? partial(given.data, { completeness, continuation: maybe(0.5, "more") })
        : given.data;
    return asOf === undefined ? answer : stale(answer, { asOf });
  }

  const strategyRun =
    (tier) =>
    (asked, { signal }) => {
      const attempt = { signal, ended: false };
      attempts.push(attempt);
      if (chance(0.05)) {
        attempt.ended = true;
        return asked.no.such.field;
      }
      if (chance(0.15)) return new Promise(() => {});
      const delayMs = upTo(budgetMs * oneOf(0, 0.05, 0.3, 1.2));
      const waiting = chance(0.7) ? sleep(delayMs, signal) : ignoringSignal(delayMs);
      return waiting.then(() => {
        attempt.ended = true;
        if (chance(0.45)) return offer(tier, asked, signal);
        if (chance(0.1)) return empty();
        if (chance(0.1)) throw Object.assign(new Error("read ECONNRESET"), { code: "ECONNRESET" });
        throw httpError(oneOf(400, 404, 408, 429, 500, 503), {
          "retry-after": maybe(0.3, String(upTo(budgetMs) / 1000)),
        });
      });
    };

  const stragglers = [];
  function ignoringSignal(delayMs) {
    stragglers.push(sleep(delayMs));
    return stragglers.at(-1);
  }

  const strategies = Array.from({ length: count }, (_, tier) => ({
    name: `s${tier}`,
    run: strategyRun(tier),
    timeoutMs: maybe(0.5, 1 + upTo(budgetMs)),
    retry: {
      attempts: 1 + upTo(3),
      baseDelayMs: upTo(budgetMs / 2),
      on: maybe(0.3, ["transient", "timeout", "partial"]),
    },
    minCompleteness: oneOf(undefined, 0, 0.9, 1),
    breaker: { failures: 1 + upTo(3) },
    dependsOn: maybe(0.1, "shared by many scenarios"),
    onEmpty: maybe(0.3, "next"),
    onNotFound: maybe(0.3, "empty"),
    when: maybe(0.1, () => chance(0.5)),
    maxPages: keys && maybe(0.3, 3),
    ...(tier > 0 && {
      reserveMs: maybe(0.3, upTo(budgetMs / count - 1)),
      hedgeAfterMs: maybe(0.25, upTo(budgetMs / 2)),
      supplement: keys && chance(0.4),
    }),
  }));
  const items = keys && {
    wanted: (asked) => asked,
    keyOf: ({ key }) => key,
    narrow: (_, asked) => asked,
  };
  const tool = defineTool({
    name: "simulated",
    effect: "read",
    budgetMs,
    maxAgeMs,
    items,
    strategies,
  });
  return {
    tool,
    keys,
    budgetMs,
    abortAtMs: maybe(0.15, upTo(budgetMs)),
    offers,
    attempts,
    stragglers,
  };
}
