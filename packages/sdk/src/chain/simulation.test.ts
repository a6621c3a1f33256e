import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { expect, it } from "vitest";
import { toModelOutput } from "../index.ts";
import { tracedSpans, virtualTime } from "../test-support/harness.ts";
import { RAW_ERROR, randomScenario } from "../test-support/random-scenario.ts";

const SCENARIOS = 100_000;

it("holds its invariants over 100,000 random chains, faults and aborts", {
  timeout: 300_000,
}, async () => {
  const clock = virtualTime();
  const spans = tracedSpans();
  const seen = new Set();

  for (let seed = 1; seed <= SCENARIOS; seed++) {
    spans.length = 0;
    const scenario = randomScenario(seed, clock);
    try {
      const result = await play(scenario, clock, spans);
      if (result) {
        checkBestData(scenario, result);
        checkModelOutput(result);
      }
      for (const feature of featuresOf(result)) seen.add(feature);
    } catch (cause) {
      throw new Error(`Scenario ${seed} broke an invariant`, { cause });
    }
  }
  expect([...seen].sort().join(" ")).toBe(
    "aborted budget circuit_open condition empty failed hedge merged ok partial retry stale",
  );
});

async function play({ tool, keys, budgetMs, abortAtMs, attempts, stragglers }, clock, spans) {
  const controller = new AbortController();
  const cancelAbort =
    abortAtMs === undefined ? undefined : clock.setTimer(() => controller.abort("left"), abortAtMs);
  const startMs = clock.monotonic();
  const call = tool.call(keys ?? {}, { signal: controller.signal });
  const result = await clock.run(call.catch((reason) => assert.equal(reason, "left")));
  cancelAbort?.();

  const tookMs = clock.monotonic() - startMs;
  assert(tookMs <= Math.min(budgetMs, abortAtMs ?? Infinity), "never past the budget or the abort");
  assert(
    attempts.every(({ ended, signal }) => ended || signal.aborted),
    "every unfinished attempt is aborted",
  );
  assert.equal(getEventListeners(controller.signal, "abort").length, 0, "no listener is left");

  const snapshot = () => JSON.stringify([result, attempts.length, spans.length]);
  if (clock.pendingTimers > 0) {
    const settled = snapshot();
    await clock.run(Promise.all(stragglers));
    assert.equal(snapshot(), settled, "it settles once: late answers change nothing");
    assert.equal(clock.pendingTimers, 0, "no timer is left");
  }

  assert.equal(spans.length, attempts.length + 1, "every span ends");
  assert.equal(new Set(spans.map(({ spanId }) => spanId)).size, spans.length, "no span ends twice");
  return result;
}

function checkBestData({ keys, offers }, result) {
  if (keys) {
    const byTier = offers.toSorted((a, b) => a.tier - b.tier);
    const winners = keys.flatMap(
      (key) => byTier.find(({ data }) => data.some((row) => row.key === key))?.tier ?? [],
    );
    const tierOf = new Map(offers.map(({ id, tier }) => [id, tier]));
    const kept = new Map((result.data ?? []).map(({ key, id }) => [key, tierOf.get(id)]));
    const given = offers.flatMap(({ tier, data }) => data.map(({ key }) => `${tier} ${key}`));
    const hasSeveralRowsForAKey = new Set(given).size < given.length;
    assert.equal(kept.size, winners.length, "every key that was given is kept");
    if (!hasSeveralRowsForAKey) {
      assert.deepEqual([...kept.values()], winners, "each key comes from its earliest tier");
    }
    if (!result.data) return;
    const keysLacking = winners.length - Math.round(2 * result.completeness * keys.length) / 2;
    if (keysLacking === 0) assert.equal(result.completeness, winners.length / keys.length);
    else
      assert(keysLacking === 0.5 && hasSeveralRowsForAKey, "only pages that broke off count less");
    assert.equal(
      Boolean(result.stale),
      result.data.some(({ id }) => offers[id].asOf !== undefined),
    );
    return;
  }
  const [best] = offers.toSorted(
    (a, b) =>
      b.completeness - a.completeness || (b.asOf ?? 1e15) - (a.asOf ?? 1e15) || a.tier - b.tier,
  );
  assert.equal(result.data, best?.data, "the most complete, then freshest, then earliest answer");
  if (best)
    assert.deepEqual(
      [result.completeness, Boolean(result.stale)],
      [best.completeness, best.asOf !== undefined],
    );
}

function checkModelOutput(result) {
  const output = toModelOutput(result);
  if ("data" in result && result.completeness < 1) {
    assert.equal(output.status, "partial");
    assert.match(output.instructions, /incomplete/);
  }
  if (result.stale) assert.match(output.instructions, /not live/);
  if (result.status === "failed") assert.match(output.instructions, /could not be checked/);
  assert.doesNotMatch(JSON.stringify(output), RAW_ERROR);
}

/** So that the test fails if the scenarios ever stop reaching a part of the chain. */
function featuresOf(result) {
  if (!result) return ["aborted"];
  return [
    result.status,
    result.stale && "stale",
    new Set(result.sources?.map(({ strategy }) => strategy)).size > 1 && "merged",
    ...result.attempts.flatMap(({ hedge, attempt }) => [hedge && "hedge", attempt > 1 && "retry"]),
    ...result.skipped.map(({ reason }) => reason),
  ].filter(Boolean);
}
