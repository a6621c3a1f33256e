import type { ChainPolicy } from "../chain/policy.ts";
import { mayTake, SITUATIONS, type Situation } from "../contract/contract.ts";
import type { Action } from "../conventions.ts";
import { isPlaceholder } from "./placeholder.ts";
import type { Objection } from "./problem.ts";

export function contractObjections(policy: ChainPolicy): Objection[] {
  return [...undecided(policy), ...unsafeActions(policy), ...queueless(policy)];
}

function undecided(policy: ChainPolicy): Objection[] {
  const { effect, contract } = policy;
  const situations: readonly Situation[] = SITUATIONS[effect];
  const missing = situations.filter((situation) => !contract.onFailure[situation]);
  if (missing.length < situations.length) {
    return missing.map((situation) => ({
      rule: "missing_action",
      message: `Its contract has no action for "${situation}".`,
      fix: `Set onFailure.${situation} to ${choices(policy, situation)}.`,
    }));
  }
  const suggested = effect === "read" ? "report_gap" : "handoff";
  const example = `onFailure: { ${situations.map((situation) => `${situation}: "${suggested}"`).join(", ")} }`;
  return [
    {
      rule: "missing_contract",
      message: contract.declared
        ? "It has no contract, so nobody has decided what happens when it fails."
        : "It does not say whether it reads or writes, or what happens when it fails.",
      fix: contract.declared
        ? `Add ${example}, or other actions.`
        : "Declare its effect and its onFailure.",
    },
  ];
}

function unsafeActions(policy: ChainPolicy): Objection[] {
  const { effect, contract } = policy;
  if (effect === "read") return [];
  return SITUATIONS.write.flatMap((situation): Objection[] => {
    const action = contract.onFailure[situation];
    if (!action || allowed(policy, situation).includes(action)) return [];
    const change = `Set onFailure.${situation} to ${choices(policy, situation)}`;
    return [
      action === "report_gap"
        ? {
            rule: "unknown_only_reported",
            message:
              "A write that may have happened is only reported, but someone must find out whether it did.",
            fix: `${change}.`,
          }
        : {
            rule: "unsafe_retry",
            message: `onFailure.${situation} is "${action}", but the write is not idempotent, so a retry could make it twice.`,
            fix: `${change}. Or, if the other system acts once for each key, send it the idempotencyKey and set idempotent: true.`,
          },
    ];
  });
}

/** Any write can reach a person: its process may die before the result is recorded. */
function queueless(policy: ChainPolicy): Objection[] {
  const { effect, contract } = policy;
  if (effect === "read" && !mayTake(policy, "handoff") && !mayTake(policy, "queue_retry"))
    return [];
  return queueObjections(contract.handoffQueue);
}

export function queueObjections(handoffQueue: string | undefined): Objection[] {
  const queue = handoffQueue?.trim();
  const fix = 'Set handoffQueue to a queue that a team watches, such as "accounts-payable".';
  if (!queue)
    return [
      { rule: "missing_queue", message: "It can end in a handoff, but names no queue.", fix },
    ];
  if (!isPlaceholder(queue)) return [];
  return [
    {
      rule: "placeholder_queue",
      message: `Its handoffs go to ${JSON.stringify(queue)}, which is a placeholder.`,
      fix,
    },
  ];
}

function allowed({ effect, contract }: ChainPolicy, situation: Situation): Action[] {
  const report: Action[] = situation === "unknown" ? [] : ["report_gap"];
  const retries: Action[] =
    effect === "read" || contract.idempotent ? ["retry_once", "queue_retry"] : [];
  return [...report, "handoff", ...retries];
}

function choices(policy: ChainPolicy, situation: Situation): string {
  const quoted = allowed(policy, situation).map((action) => `"${action}"`);
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(quoted);
}
