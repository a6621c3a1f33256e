import type { Call } from "../chain/call.ts";
import { type ChainListener, ChainRun } from "../chain/chain-run.ts";
import type { Route } from "../chain/planner.ts";
import type { ChainPolicy } from "../chain/policy.ts";
import { attemptTimeoutMs, backoffMs } from "../chain/timing.ts";
import type { Action } from "../conventions.ts";
import { sleep } from "../sleep.ts";
import { type Ending, endingOf, lastFailed } from "../tool/build-result.ts";
import type { ToolResult } from "../tool/result.ts";
import { actionFor, lastResort } from "./contract.ts";
import { reconcile } from "./reconcile.ts";

export interface Pursuit {
  /** The only tier that may be tried, for the queued retry of an unknown write. */
  onlyTier?: number;
  late?: ChainListener["late"];
}

/**
 * All that can be done within a call: the chain, `reconcile` and `retry_once`. A result that is still
 * no answer names the action that is due. Rejects as `call` does.
 */
export async function pursue(call: Call, { onlyTier, late }: Pursuit = {}): Promise<Ending> {
  const { policy } = call.chain;
  const run = async (route: Route) => {
    call.nowMs = call.clock.monotonic();
    await new Promise<void>((resolve, reject) => {
      const listener = {
        finished: () => resolve(),
        interrupted: (_: Call, reason: unknown) => reject(reason),
        late,
      };
      new ChainRun(call, listener, route).start();
    });
    if (call.mayHaveHappened && !call.gatherer.best())
      await reconcile(call, route.policy.heldBackMs);
    return endingOf(call);
  };

  let ending = await run({ policy, onlyTier });
  let action = actionDue(policy, ending.result);
  const retry = action === "retry_once" ? planRetry(call) : undefined;
  if (retry) {
    await sleep(retry.backoffMs, call.signal);
    ending = await run(retry);
    action = actionDue(policy, ending.result);
    if (!action) ending.result.action = "retry_once";
  }
  if (action) ending.result.action = action === "retry_once" ? lastResort(policy.effect) : action;
  return ending;
}

function actionDue(policy: ChainPolicy, { status, failure }: ToolResult): Action | undefined {
  if (status === "unknown") return actionFor(policy, "unknown");
  if (status !== "failed") return undefined;
  return actionFor(
    policy,
    policy.effect === "read" && failure.mode === "timeout" ? "timeout" : "error",
  );
}

/** One more attempt of the strategy that failed last, if its wait fits and no rule forbids the call. */
function planRetry(call: Call): (Route & { backoffMs: number }) | undefined {
  const last = lastFailed(call);
  if (!last?.failure || (last.failure.forModel !== undefined && last.failure.mode === "permanent"))
    return undefined;

  const { policy: whole } = call.chain;
  const policy: ChainPolicy = {
    ...whole,
    heldBackMs: whole.contract.reconciles ? whole.heldBackMs / 2 : 0,
    strategies: whole.strategies.map((strategy) => ({
      ...strategy,
      reserveMs: 0,
      retry: { ...strategy.retry, attempts: 1 },
    })),
  };
  const strategy = policy.strategies[last.tier];
  if (!strategy) return undefined;
  const elapsedMs = call.clock.monotonic() - call.startedAtMs;
  // The wait must leave the attempt most of the time that was held back for it.
  const longestMs = (policy.budgetMs - policy.heldBackMs - elapsedMs) / 4;
  const waitMs =
    last.failure.retryAfterMs ??
    Math.floor(Math.max(0, Math.min(longestMs, backoffMs(strategy.retry, 1, call.clock.random()))));
  if (attemptTimeoutMs(policy, strategy, elapsedMs + waitMs) === undefined) return undefined;
  return { policy, onlyTier: last.tier, attemptsMade: last.attempt, backoffMs: waitMs };
}
