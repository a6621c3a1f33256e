import type { Gates } from "../chain/decisions.ts";
import { Planner } from "../chain/planner.ts";
import type { ChainPolicy } from "../chain/policy.ts";
import type { Objection } from "./problem.ts";

const OPEN_GATES: Gates = { refusal: () => undefined, mayRetry: () => true, random: () => 0 };

export function chainObjections(policy: ChainPolicy): Objection[] {
  return [...unreachable(policy), ...sharedDependency(policy)];
}

/** A write that hangs is unknown and goes no further, whatever its budget. */
function unreachable(policy: ChainPolicy): Objection[] {
  if (policy.effect === "write") return [];
  const started = tiersStartedWhenAllHang(policy);
  return policy.strategies
    .filter((_, tier) => !started.has(tier))
    .map(({ name }) => ({
      rule: "unreachable_strategy",
      message: `When the strategies before "${name}" hang, they use up the budget of ${policy.budgetMs} ms and it never runs.`,
      fix: `Give "${name}" a reserveMs, shorten the earlier timeouts, or raise budgetMs.`,
    }));
}

/** Asks the planner that runs real calls, so that the check cannot disagree with it. */
function tiersStartedWhenAllHang(policy: ChainPolicy): Set<number> {
  const planner = new Planner({ policy }, OPEN_GATES);
  const started = new Set<number>();
  let nowMs = 0;
  for (let next = planner.next(nowMs); next.action !== "finish"; next = planner.next(nowMs)) {
    if (next.action === "start") started.add(next.tier);
    else if (next.action === "wait") nowMs = next.untilMs;
    else if (next.action === "expire")
      planner.report(
        next.tier,
        { kind: "failure", mode: "timeout", retryAfterMs: undefined, final: false },
        nowMs,
      );
  }
  return started;
}

function sharedDependency({ strategies }: ChainPolicy): Objection[] {
  const dependency = strategies[0]?.dependsOn;
  const isShared = strategies.every(({ dependsOn }) => dependsOn === dependency);
  if (strategies.length < 2 || dependency === undefined || !isShared) return [];
  return [
    {
      rule: "shared_dependency",
      message: `Every strategy depends on "${dependency}", so they will all fail together.`,
      fix: "Add a strategy that works without it, such as another provider or a lastGood cache.",
    },
  ];
}
