import { SettingsCheck, withDefaults } from "../chain/settings-check.ts";
import type { QueueRetryPolicy } from "../contract/contract.ts";
import { leaseMsFor } from "../contract/draft-entry.ts";
import { resolveQueueRetry } from "../contract/resolve-contract.ts";
import { RETRY, type Retryable } from "../contract/retry-queue.ts";
import { MAX_NAME_CHARS } from "../journal/entry.ts";
import { ModelChain } from "../model/model-chain.ts";
import { createRegistry, type Registry } from "../tool/registry.ts";
import { tendJournal } from "../upkeep.ts";
import { DEFAULT_RUN_BUDGET, resolveBudget } from "./budget.ts";
import type { AgentDefinition, RunBudget, RunOptions } from "./definition.ts";
import { execute } from "./execute.ts";
import type { RunResult } from "./result.ts";
import { runQueued } from "./run-queued.ts";

export const RUN = Symbol.for("belay.run");

/** What `runAgent` runs. `drain` takes it too, for its queued runs. */
export interface Agent<Context = unknown> extends Retryable {
  readonly definition: AgentDefinition<Context>;
  readonly [RUN]: (options: RunOptions<Context>) => Promise<RunResult>;
}

/** An agent's definition, checked and made ready to run. */
export interface Plan {
  definition: AgentDefinition;
  version: string;
  check: SettingsCheck;
  models: ModelChain;
  registry: Registry;
  budget: RunBudget;
  queueRetry: QueueRetryPolicy;
}

const SETTINGS = [
  "name",
  "version",
  "instructions",
  "models",
  "tools",
  "budget",
  "check",
  "classify",
  "onFailure",
  "handoffQueue",
  "queueRetry",
  "onQueuedAnswer",
] satisfies (keyof AgentDefinition)[];

/** Bad settings throw here. Define an agent once: its runs share its models' circuit breakers. */
export function defineAgent<Context = unknown>(
  definition: AgentDefinition<Context>,
): Agent<Context>;
export function defineAgent(definition: AgentDefinition): Agent {
  const plan = planOf(definition);
  const longestCallMs = Math.max(0, ...plan.registry.all.map(({ policy }) => policy.budgetMs));
  const agent: Agent = {
    name: definition.name,
    version: plan.version,
    definition,
    [RUN]: (options) => execute(plan, options),
    [RETRY]: {
      leaseMs: leaseMsFor(plan.budget.timeMs + longestCallMs),
      run: (entry, context) => runQueued(plan, entry, context),
    },
  };
  const actions = Object.values(definition.onFailure ?? {});
  if (actions.includes("queue_retry")) tendJournal(agent);
  else if (actions.includes("handoff")) tendJournal();
  return agent;
}

function planOf(definition: AgentDefinition): Plan {
  const { name, models, tools = [], handoffQueue = "default", classify } = definition;
  const check = new SettingsCheck(`Agent ${JSON.stringify(name)}`);
  const version = String(definition.version ?? 1);
  check.knownKeys(definition, SETTINGS);
  for (const [key, text] of Object.entries({ name, version, handoffQueue })) {
    const fits = typeof text === "string" && text !== "" && text.length <= MAX_NAME_CHARS;
    check.that(fits, `${key} must be text of 1 to ${MAX_NAME_CHARS} characters`);
  }
  check.that(Array.isArray(tools), "tools must be an array");
  // The queue knows a tool and an agent alike by name and version.
  check.that(!tools.some((tool) => tool.name === name), "one of its tools has the same name");

  const onFailure = withDefaults({}, definition.onFailure);
  check.knownKeys(onFailure, ["failed", "budget_exceeded", "needs_input"], "onFailure.");
  for (const [outcome, action] of Object.entries(onFailure)) {
    const waiting = outcome === "needs_input" ? [] : ["queue_retry"];
    check.oneOf(`onFailure.${outcome}`, action, ["report_gap", "handoff", ...waiting]);
  }
  const queueRetry = resolveQueueRetry(check, definition.queueRetry);
  const budget = resolveBudget(check, DEFAULT_RUN_BUDGET, definition.budget);
  const chain = new ModelChain({ models, turnMs: budget.turnMs, classifier: classify }, check);
  const registry = createRegistry(tools);
  return { definition, version, check, models: chain, registry, budget, queueRetry };
}
