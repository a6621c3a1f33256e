import { mayTake } from "../contract/contract.ts";
import { CONTRACT_SETTINGS, resolveContract } from "../contract/resolve-contract.ts";
import type { CachedTool, CacheStrategy, ToolDefinition } from "../tool/definition.ts";
import { type ChainPolicy, DEFAULT_BUDGET_MS, DEFAULT_RETRY_CAP } from "./policy.ts";
import { type AnyStrategy, resolveStrategy, STRATEGY_SETTINGS } from "./resolve-strategy.ts";
import { SettingsCheck, withDefaults } from "./settings-check.ts";

const TOOL_SETTINGS = [
  "name",
  "description",
  "version",
  "effect",
  "input",
  "parameters",
  "budgetMs",
  "reserveMs",
  "maxAgeMs",
  "retryCap",
  "items",
  "merge",
  "classify",
  "maxOutputChars",
  "messages",
  "strategies",
] satisfies (keyof ToolDefinition)[];

/** The name of the one strategy of a tool that gives `run` directly. */
export const ONLY_STRATEGY = "primary";

export function versionOf(definition: ToolDefinition): string {
  return String(definition.version ?? 1);
}

export function strategiesOf(definition: ToolDefinition): readonly AnyStrategy[] {
  const { name, items, strategies } = definition;
  if (strategies) {
    const tool = { name, version: versionOf(definition), items };
    return strategies.map((strategy) =>
      typeof strategy === "function" ? openCache(strategy, tool) : strategy,
    );
  }
  const settings = STRATEGY_SETTINGS.map((key) => [key, definition[key]]);
  return [{ ...Object.fromEntries(settings), name: ONLY_STRATEGY, run: definition.run }];
}

/** A bare `run` function in the place of a strategy must be refused, not run. */
function openCache(open: CacheStrategy<unknown, unknown>, tool: CachedTool): AnyStrategy {
  new SettingsCheck(`Tool "${tool.name}"`).that(
    "isCache" in open,
    "a strategy is an object with a `name` and a `run` function",
  );
  return open(tool);
}

/** Fills in the defaults. Throws a `TypeError` that names the first bad setting. */
export function resolvePolicy(tool: ToolDefinition, declared: boolean): ChainPolicy {
  const check = new SettingsCheck(`Tool ${JSON.stringify(tool.name)}`);
  checkTool(check, tool);
  const budgetMs = tool.budgetMs ?? DEFAULT_BUDGET_MS;

  const retryCap = tool.retryCap !== false && withDefaults(DEFAULT_RETRY_CAP, tool.retryCap);
  if (retryCap) {
    check.knownKeys(retryCap, Object.keys(DEFAULT_RETRY_CAP), "retryCap.");
    check.number("retryCap.share", retryCap.share, 0);
    check.number("retryCap.minRetries", retryCap.minRetries, 0);
  }

  const { effect } = tool;
  const contract = resolveContract(check, tool, declared);
  const afterChain =
    Number(contract.reconciles) + Number(mayTake({ effect, contract }, "retry_once"));
  const given = strategiesOf(tool);
  // All that comes after the first strategy together holds back less than half of the budget.
  const fairShareMs = Math.floor(budgetMs / (2 * (given.length + afterChain)));
  const heldBackMs = afterChain * fairShareMs;
  const strategies = given.map((strategy, tier) =>
    resolveStrategy(strategy, { tool, tier, fairShareMs }),
  );
  const names = strategies.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  check.that(repeated === undefined, `two strategies are named "${repeated}"`);
  const reservedMs = strategies.reduce((sum, { reserveMs }) => sum + reserveMs, heldBackMs);
  check.that(
    reservedMs <= budgetMs * 0.99,
    `reserveMs adds up to ${reservedMs}, which leaves the first strategy none of budgetMs (${budgetMs})`,
  );
  return { effect, budgetMs, retryCap, strategies, contract, heldBackMs };
}

function checkTool(check: SettingsCheck, tool: ToolDefinition): void {
  check.that(typeof tool.name === "string" && tool.name !== "", "it needs a name");
  check.oneOf("effect", tool.effect, ["read", "write"]);
  check.that(!tool.run !== !tool.strategies, "give either `run` or `strategies`");
  if (tool.strategies) {
    const misplaced = STRATEGY_SETTINGS.find((key) => key !== "maxAgeMs" && key in tool);
    check.that(!misplaced, `${misplaced} belongs on each strategy`);
    check.that(tool.strategies.length > 0, "it needs at least one strategy");
  }
  check.knownKeys(tool, [...TOOL_SETTINGS, ...STRATEGY_SETTINGS, ...CONTRACT_SETTINGS, "run"]);
  check.that(!tool.input || "~standard" in tool.input, "input must be a Standard Schema");
  check.delay("budgetMs", tool.budgetMs, 1);
  check.number("maxOutputChars", tool.maxOutputChars, 100);
  check.that(!(tool.items && tool.merge), "give either `items` or `merge`");
  check.that(
    !tool.items ||
      (typeof tool.items.wanted === "function" && typeof tool.items.keyOf === "function"),
    "items needs the functions `wanted` and `keyOf`",
  );
}
