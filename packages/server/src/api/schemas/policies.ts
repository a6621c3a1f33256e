import { ACTIONS, FAILURE_MODES } from "@belay/sdk/conventions";
import {
  type ChainPolicy,
  type ContractPolicy,
  MAX_NAME_CHARS,
  type PolicyDocument,
  type StrategyPolicy,
} from "@belay/sdk/protocol";
import type { AsJson, ContractsView } from "@belay/store/views";
import { z } from "zod";
import { formatVersion, instant } from "./common.ts";

/** Parsing drops a field that is not listed, so even an optional one must be. */
type EveryField<Policy> = Record<keyof Policy, z.ZodType>;

const amount = z.number().min(0);
const name = z.string().max(MAX_NAME_CHARS);
const action = z.enum(ACTIONS);
const situation = z.enum(["timeout", "error", "unknown"]);

const strategy = z.object({
  name: z.string(),
  timeoutMs: amount.optional(),
  reserveMs: amount,
  retry: z.object({
    attempts: amount,
    baseDelayMs: amount,
    maxDelayMs: amount,
    on: z.array(z.enum(FAILURE_MODES)).readonly(),
  }),
  minCompleteness: amount.max(1),
  maxAgeMs: amount.optional(),
  maxPages: amount,
  supplement: z.boolean(),
  hedgeAfterMs: amount.optional(),
  onNotFound: z.enum(["fail", "empty"]),
  onEmpty: z.enum(["answer", "next"]),
  isCache: z.boolean(),
  dependsOn: z.string().optional(),
  breaker: z.union([z.literal(false), z.object({ failures: amount, cooldownMs: amount })]),
  costPerCall: amount.optional(),
} satisfies EveryField<StrategyPolicy>);

const contract = z.object({
  declared: z.boolean(),
  idempotent: z.boolean().optional(),
  onFailure: z.object({ timeout: action, error: action, unknown: action }).partial(),
  handoffQueue: name.optional(),
  reconciles: z.boolean(),
  queueRetry: z.object({ delayMs: amount, expiresAfterMs: amount }),
} satisfies EveryField<ContractPolicy>);

const policy = z
  .object({
    effect: z.enum(["read", "write"]),
    budgetMs: amount,
    retryCap: z.union([z.literal(false), z.object({ share: amount, minRetries: amount })]),
    strategies: z.array(strategy).min(1).readonly(),
    contract,
    heldBackMs: amount,
  } satisfies EveryField<ChainPolicy>)
  .meta({ id: "Policy" });

export const policyDocument = z.object({
  formatVersion: formatVersion(1),
  name: name.min(1),
  version: name,
  description: z.string(),
  policy,
}) satisfies z.ZodType<AsJson<PolicyDocument>>;

export const contracts = z.object({
  contracts: z.array(
    policyDocument.extend({
      hash: z.string(),
      announcedAt: instant,
      decisions: z.array(z.object({ situation, stated: action.nullable(), action })),
      decided: z.boolean(),
    }),
  ),
  toolsWithoutPolicy: z.array(z.object({ name: z.string(), version: z.string() })),
}) satisfies z.ZodType<AsJson<ContractsView>>;
