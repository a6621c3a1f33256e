import type { FailureMode } from "@belay/sdk/conventions";
import type { ChainPolicy, PolicyDocument, StrategyPolicy } from "@belay/sdk/protocol";
import { type Revision, revisePolicy, type StrategyRevision } from "@belay/sdk/replay";
import type { Settings, StrategySettings } from "./views.ts";

/** Settings that the tool could not be defined with. The message is fit to show. */
export class BadSettingsError extends Error {
  override name = "BadSettingsError";
}

export function settingsOf({ timeoutMs, retry, minCompleteness }: StrategyPolicy) {
  const { attempts, baseDelayMs, on } = retry;
  const retryTimeouts = on.includes("timeout");
  return { timeoutMs, attempts, baseDelayMs, retryTimeouts, minCompleteness };
}

/** The settings, less those that the policy already has. */
export function changesTo(policy: ChainPolicy, { budgetMs, strategies }: Settings): Settings {
  if (strategies.length > policy.strategies.length) {
    throw new BadSettingsError(
      `There are settings for ${strategies.length} strategies, and the tool has ${policy.strategies.length}.`,
    );
  }
  const ifNot = <Value>(value: Value, current: Value) => (value === current ? undefined : value);
  return {
    budgetMs: ifNot(budgetMs, policy.budgetMs),
    strategies: policy.strategies.map(settingsOf).map((current, tier) => {
      const given = strategies[tier];
      return {
        timeoutMs: ifNot(given?.timeoutMs, current.timeoutMs),
        attempts: ifNot(given?.attempts, current.attempts),
        baseDelayMs: ifNot(given?.baseDelayMs, current.baseDelayMs),
        retryTimeouts: ifNot(given?.retryTimeouts, current.retryTimeouts),
        minCompleteness: ifNot(given?.minCompleteness, current.minCompleteness),
      };
    }),
  };
}

/** The changes as `defineTool` takes them. */
export function revisionOf(policy: ChainPolicy, { budgetMs, strategies }: Settings): Revision {
  return {
    budgetMs,
    strategies: policy.strategies.map((strategy, tier) =>
      strategyRevisionOf(strategy, strategies[tier] ?? {}),
    ),
  };
}

function strategyRevisionOf(
  { retry }: StrategyPolicy,
  { timeoutMs, attempts, baseDelayMs, retryTimeouts, minCompleteness }: StrategySettings,
): StrategyRevision {
  const others: FailureMode[] = retry.on.filter((mode) => mode !== "timeout");
  const on =
    retryTimeouts === undefined ? undefined : others.concat(retryTimeouts ? "timeout" : []);
  return { timeoutMs, retry: { attempts, baseDelayMs, on }, minCompleteness };
}

export function revised({ name, policy }: PolicyDocument, revision: Revision): ChainPolicy {
  const retries = ({ retry = {} }: StrategyRevision) =>
    Object.values(retry).some((value) => value !== undefined);
  if (policy.effect === "write" && revision.strategies.some(retries)) {
    throw new BadSettingsError(
      "A write's strategies get one attempt each, since a write that failed may have happened.",
    );
  }
  if (revision.strategies.some((each, tier) => policy.strategies[tier]?.isCache && retries(each))) {
    throw new BadSettingsError("A last-good cache is not retried.");
  }
  try {
    return revisePolicy(name, policy, revision);
  } catch (error) {
    throw error instanceof TypeError ? new BadSettingsError(error.message) : error;
  }
}
