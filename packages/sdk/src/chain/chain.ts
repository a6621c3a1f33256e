import type { Classifier } from "../classify/failure.ts";
import { watchRedirects } from "../classify/redirects.ts";
import type { PolicyDocument } from "../contract/contract.ts";
import { BestAnswer } from "../gather/best-answer.ts";
import type { Gatherer } from "../gather/gatherer.ts";
import { ItemMerge } from "../gather/item-merge.ts";
import { hashText } from "../hash.ts";
import { type Presentation, presentationOf } from "../model-output/presentation.ts";
import type { ToolDefinition } from "../tool/definition.ts";
import type { Route } from "./planner.ts";
import type { ChainPolicy } from "./policy.ts";
import { resolvePolicy, strategiesOf, versionOf } from "./resolve-policy.ts";
import { Tier } from "./tier.ts";

/** A tool's definition, checked and made ready to run. */
export class Chain {
  readonly name: string;
  readonly version: string;
  readonly policy: ChainPolicy;
  readonly definition: ToolDefinition;
  readonly document: PolicyDocument;
  readonly policyHash: string;
  readonly route: Route;
  /** A read whose failure is only reported, and so needs no more than the chain. */
  readonly onlyReports: boolean;
  readonly presentation: Presentation | undefined;
  readonly classifier: Classifier | undefined;
  readonly caches: readonly Tier[];
  readonly #tiers: readonly Tier[];

  constructor(definition: ToolDefinition, { declared }: { declared: boolean }) {
    const { name } = definition;
    const version = versionOf(definition);
    const policy = resolvePolicy(definition, declared);
    if (policy.effect === "write") watchRedirects();
    this.name = name;
    this.version = version;
    this.policy = policy;
    this.document = {
      formatVersion: 1,
      name,
      version,
      description: definition.description ?? "",
      policy,
    };
    this.policyHash = hashText(JSON.stringify(this.document));
    this.route = { policy };
    this.onlyReports =
      policy.effect === "read" &&
      Object.values(policy.contract.onFailure).every((action) => action === "report_gap");
    this.presentation = presentationOf(definition);
    this.classifier = definition.classify;
    this.definition = definition;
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
    const { items, merge } = this.definition;
    return items ? new ItemMerge(input, items) : new BestAnswer(input, merge);
  }
}
