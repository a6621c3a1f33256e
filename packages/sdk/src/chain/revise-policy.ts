import type { ToolDefinition } from "../tool/definition.ts";
import type { ChainPolicy, RetryPolicy, StrategyPolicy } from "./policy.ts";
import { resolvePolicy } from "./resolve-policy.ts";
import { withDefaults } from "./settings-check.ts";

export interface StrategyRevision {
  timeoutMs?: number;
  minCompleteness?: number;
  retry?: Partial<RetryPolicy>;
}

export interface Revision {
  budgetMs?: number;
  /** By tier. */
  strategies: readonly StrategyRevision[];
}

/** Stands for the tool's code, which a policy does not hold. It is never called. */
const code = () => undefined;

/**
 * The policy that the tool would have with some settings changed. Throws what `defineTool` would.
 * A reserve that equals its default is taken to be one, and so follows the budget and the timeout.
 */
export function revisePolicy(name: string, policy: ChainPolicy, revision: Revision): ChainPolicy {
  const resolve = ({ budgetMs, strategies }: Revision, reserves: (number | undefined)[]) => {
    const given = policy.strategies.map((strategy, tier) =>
      strategyOf(strategy, strategies[tier] ?? {}, reserves[tier]),
    );
    const tool = { ...toolOf(policy), name, budgetMs: budgetMs ?? policy.budgetMs };
    return resolvePolicy({ ...tool, strategies: given }, policy.contract.declared);
  };
  const defaults = resolve({ strategies: [] }, []).strategies;
  const stated = policy.strategies.map(({ reserveMs }, tier) =>
    reserveMs === defaults[tier]?.reserveMs ? undefined : reserveMs,
  );
  return resolve(revision, stated);
}

function toolOf({ effect, retryCap, contract }: ChainPolicy) {
  const { declared, reconciles, ...stated } = contract;
  const reconcile = reconciles ? code : undefined;
  return { ...stated, effect, retryCap, reconcile, merge: code } satisfies Partial<ToolDefinition>;
}

function strategyOf(
  { isCache, ...strategy }: StrategyPolicy,
  { timeoutMs, minCompleteness, retry }: StrategyRevision,
  reserveMs: number | undefined,
) {
  return {
    ...withDefaults(strategy, { timeoutMs, minCompleteness }),
    retry: withDefaults(strategy.retry, retry),
    reserveMs,
    run: code,
    warm: isCache ? code : undefined,
  };
}
