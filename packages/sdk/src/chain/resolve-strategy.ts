import { FAILURE_MODES } from "../conventions.ts";
import type { CacheTier, Strategy, StrategySettings, ToolDefinition } from "../tool/definition.ts";
import {
  DEFAULT_BREAKER,
  DEFAULT_MIN_COMPLETENESS,
  DEFAULT_RETRY,
  type StrategyPolicy,
} from "./policy.ts";
import { SettingsCheck, withDefaults } from "./settings-check.ts";

export type AnyStrategy = Strategy<unknown, unknown, unknown> & Partial<Pick<CacheTier, "warm">>;

export const STRATEGY_SETTINGS = [
  "timeoutMs",
  "retry",
  "minCompleteness",
  "maxAgeMs",
  "maxPages",
  "onNotFound",
  "onEmpty",
  "dependsOn",
  "breaker",
  "costPerCall",
] satisfies (keyof StrategySettings)[];

const CHAIN_SETTINGS = ["name", "run", "warm", "reserveMs", "supplement", "hedgeAfterMs", "when"];

interface Place {
  tool: ToolDefinition;
  tier: number;
  fairShareMs: number;
}

export function resolveStrategy(strategy: AnyStrategy, place: Place): StrategyPolicy {
  const { tool, tier, fairShareMs } = place;
  const check = new SettingsCheck(`Tool "${tool.name}", strategy "${strategy.name ?? tier}"`);
  check.that(typeof strategy.name === "string" && strategy.name !== "", "it needs a name");
  check.knownKeys(strategy, [...STRATEGY_SETTINGS, ...CHAIN_SETTINGS]);
  check.that(typeof strategy.run === "function", "it needs a `run` function");
  check.that(
    tier > 0 || !strategy.reserveMs,
    "reserveMs belongs on the later strategy that needs the time",
  );

  const defaultReserveMs = tool.reserveMs ?? Math.min(fairShareMs, strategy.timeoutMs ?? Infinity);
  const defaultRetry = tool.effect === "write" ? { ...DEFAULT_RETRY, attempts: 1 } : DEFAULT_RETRY;
  const policy: StrategyPolicy = {
    name: strategy.name,
    timeoutMs: strategy.timeoutMs,
    reserveMs: tier === 0 ? 0 : (strategy.reserveMs ?? defaultReserveMs),
    retry: withDefaults(defaultRetry, strategy.retry),
    minCompleteness: strategy.minCompleteness ?? DEFAULT_MIN_COMPLETENESS,
    maxAgeMs: strategy.maxAgeMs ?? tool.maxAgeMs,
    maxPages: strategy.maxPages ?? 1,
    supplement: strategy.supplement ?? false,
    hedgeAfterMs: strategy.hedgeAfterMs,
    onNotFound: strategy.onNotFound ?? "fail",
    onEmpty: strategy.onEmpty ?? "answer",
    isCache: strategy.warm !== undefined,
    dependsOn: strategy.dependsOn,
    breaker: strategy.breaker !== false && withDefaults(DEFAULT_BREAKER, strategy.breaker),
    costPerCall: strategy.costPerCall,
  };
  checkValues(check, policy);
  checkPlace(check, policy, place);
  return policy;
}

function checkValues(check: SettingsCheck, policy: StrategyPolicy): void {
  const { retry, breaker } = policy;
  check.delay("timeoutMs", policy.timeoutMs, 1);
  check.delay("reserveMs", policy.reserveMs);
  check.delay("hedgeAfterMs", policy.hedgeAfterMs);
  check.number("minCompleteness", policy.minCompleteness, 0, 1);
  check.number("maxAgeMs", policy.maxAgeMs, 0);
  check.number("costPerCall", policy.costPerCall, 0);
  check.count("maxPages", policy.maxPages);
  check.oneOf("onNotFound", policy.onNotFound, ["fail", "empty"]);
  check.oneOf("onEmpty", policy.onEmpty, ["answer", "next"]);
  check.knownKeys(retry, Object.keys(DEFAULT_RETRY), "retry.");
  check.count("retry.attempts", retry.attempts);
  check.delay("retry.baseDelayMs", retry.baseDelayMs);
  check.delay("retry.maxDelayMs", retry.maxDelayMs);
  for (const mode of retry.on) check.oneOf("each of retry.on", mode, FAILURE_MODES);
  if (!breaker) return;
  check.knownKeys(breaker, Object.keys(DEFAULT_BREAKER), "breaker.");
  check.count("breaker.failures", breaker.failures);
  check.number("breaker.cooldownMs", breaker.cooldownMs, 0);
}

function checkPlace(check: SettingsCheck, policy: StrategyPolicy, { tool, tier }: Place): void {
  const { supplement, isCache, maxPages } = policy;
  const hedges = policy.hedgeAfterMs !== undefined;
  const merges = tool.items ?? tool.merge;
  check.that(tier > 0 || !(hedges || supplement), "the first strategy cannot hedge or supplement");
  check.that(merges || !supplement, "a supplement needs the tool to have `items` or `merge`");
  check.that(merges || maxPages === 1, "maxPages needs the tool to have `items` or `merge`");
  check.that(
    !tool.items || tool.items.narrow || !(supplement || isCache),
    "it needs `items.narrow`",
  );
  if (tool.effect === "read") return;
  check.that(policy.retry.attempts === 1, "a write's strategy gets one attempt");
  check.that(
    !(hedges || supplement || isCache || maxPages > 1 || policy.onEmpty === "next"),
    'hedging, supplements, pages, caches and onEmpty: "next" are for reads only',
  );
}
