import type { Call } from "../chain/call.ts";
import { lastFailed } from "../chain/chain-log.ts";
import { type ChainListener, ChainRun } from "../chain/chain-run.ts";
import type { Route } from "../chain/planner.ts";
import type { ChainPolicy } from "../chain/policy.ts";
import { type RetryRoute, retryOnceRoute } from "../chain/retry-once.ts";
import type { Action } from "../conventions.ts";
import { sleep } from "../sleep.ts";
import { type Ending, endingOf } from "../tool/build-result.ts";
import type { ToolResult } from "../tool/result.ts";
import { actionFor, lastResort } from "./contract.ts";
import { reconcile } from "./reconcile.ts";

export interface Pursuit {
  /** The only tier that may be tried, for the queued retry of an unknown write. */
  onlyTier?: number;
  late?: ChainListener["late"];
  /** How a read's chain ended, if it has run already. */
  first?: Ending;
}

/**
 * All that can be done within a call: the chain, `reconcile` and `retry_once`. A result that is still
 * no answer names the action that is due. Rejects as `call` does.
 */
export async function pursue(call: Call, { onlyTier, late, first }: Pursuit = {}): Promise<Ending> {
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

  let ending = first ?? (await run({ policy, onlyTier }));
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

/** Undefined also where a rule of the tool forbids the call. */
function planRetry({ chain, attempts, clock, startedAtMs }: Call): RetryRoute | undefined {
  const last = lastFailed(chain.policy, attempts);
  if (!last?.failure || (last.failure.forModel !== undefined && last.failure.mode === "permanent"))
    return undefined;
  const failed = { ...last, retryAfterMs: last.failure.retryAfterMs };
  return retryOnceRoute(chain.policy, failed, clock.monotonic() - startedAtMs, () =>
    clock.random(),
  );
}
