import { type SettingsCheck, withDefaults } from "../chain/settings-check.ts";
import { ACTIONS } from "../conventions.ts";
import { MAX_NAME_CHARS } from "../journal/entry.ts";
import type { ToolDefinition } from "../tool/definition.ts";
import {
  type ContractPolicy,
  DEFAULT_QUEUE_RETRY,
  type QueueRetryPolicy,
  SITUATIONS,
} from "./contract.ts";

const WRITE_SETTINGS = ["idempotent", "identity", "reconcile"] satisfies (keyof ToolDefinition)[];
export const CONTRACT_SETTINGS = ["onFailure", "handoffQueue", "queueRetry", ...WRITE_SETTINGS];

/** Refuses what has no meaning. What has one but is unwise is left to `releaseCheck`. */
export function resolveContract(
  check: SettingsCheck,
  tool: ToolDefinition,
  declared: boolean,
): ContractPolicy {
  const { effect, idempotent, handoffQueue } = tool;
  const onFailure = withDefaults<ContractPolicy["onFailure"]>({}, tool.onFailure);
  for (const [situation, action] of Object.entries(onFailure)) {
    check.oneOf(`each key of a ${effect}'s onFailure`, situation, SITUATIONS[effect]);
    check.oneOf(`onFailure.${situation}`, action, ACTIONS);
  }
  const misplaced = WRITE_SETTINGS.find((key) => effect === "read" && tool[key] !== undefined);
  check.that(!misplaced, `${misplaced} is for writes only`);
  check.that([true, false, undefined].includes(idempotent), "idempotent must be true or false");
  for (const [name, text = ""] of Object.entries({
    name: tool.name,
    version: String(tool.version),
    handoffQueue,
  })) {
    check.that(
      typeof text === "string" && text.length <= MAX_NAME_CHARS,
      `${name} must be text of at most ${MAX_NAME_CHARS} characters`,
    );
  }

  const queueRetry = resolveQueueRetry(check, tool.queueRetry);
  return {
    declared,
    idempotent,
    onFailure,
    handoffQueue,
    reconciles: tool.reconcile !== undefined,
    queueRetry,
  };
}

export function resolveQueueRetry(
  check: SettingsCheck,
  given: Partial<QueueRetryPolicy> | undefined,
): QueueRetryPolicy {
  const queueRetry = withDefaults(DEFAULT_QUEUE_RETRY, given);
  check.knownKeys(queueRetry, Object.keys(DEFAULT_QUEUE_RETRY), "queueRetry.");
  check.delay("queueRetry.delayMs", queueRetry.delayMs, 1);
  check.delay("queueRetry.expiresAfterMs", queueRetry.expiresAfterMs, queueRetry.delayMs + 1);
  return queueRetry;
}
