import type { Classifier } from "../classify/failure.ts";
import { BestAnswer } from "../gather/best-answer.ts";
import type { Gatherer } from "../gather/gatherer.ts";
import { ItemMerge } from "../gather/item-merge.ts";
import { hashText } from "../hash.ts";
import type { ToolDefinition } from "../tool/definition.ts";
import type { ChainPolicy } from "./policy.ts";
import { resolvePolicy, strategiesOf, versionOf } from "./resolve-policy.ts";
import { Tier } from "./tier.ts";

/** A tool's definition, checked and made ready to run. */
export class Chain {
  readonly name: string;
  readonly version: string;
  readonly policy: ChainPolicy;
  readonly policyHash: string;
  readonly classifier: Classifier | undefined;
  readonly caches: readonly Tier[];
  readonly #tiers: readonly Tier[];
  readonly #definition: ToolDefinition;

  constructor(definition: ToolDefinition) {
    const { name } = definition;
    const version = versionOf(definition);
    const policy = resolvePolicy(definition);
    this.name = name;
    this.version = version;
    this.policy = policy;
    this.policyHash = hashText(JSON.stringify({ name, version, policy }));
    this.classifier = definition.classify;
    this.#definition = definition;
    this.#tiers = strategiesOf(definition).flatMap((strategy, index) => {
      const settings = policy.strategies[index];
      const { run, when, warm } = strategy;
      return settings ? new Tier(index, settings, { run, when, warm }, policy.retryCap) : [];
    });
    this.caches = this.#tiers.filter((tier) => tier.policy.isCache);
  }

  tier(index: number): Tier {
    const tier = this.#tiers[index];
    if (!tier) throw new RangeError(`Tool "${this.name}" has no tier ${index}.`);
    return tier;
  }

  gatherer(input: unknown): Gatherer {
    const { items, merge } = this.#definition;
    return items ? new ItemMerge(input, items) : new BestAnswer(input, merge);
  }
}
