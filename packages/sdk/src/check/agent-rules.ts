import type { AgentDefinition } from "../run/definition.ts";
import { queueObjections } from "./contract-rules.ts";
import type { CheckedTool, Objection } from "./problem.ts";

export interface CheckedAgent {
  name: string;
  version: string;
  definition: Pick<AgentDefinition, "onFailure" | "handoffQueue"> & {
    tools?: readonly CheckedTool[];
    onQueuedAnswer?: unknown;
  };
}

const UNDELIVERED_ANSWER: Objection = {
  rule: "undelivered_answer",
  message: "The user of a queued run is told not to ask again, but nothing sends them its answer.",
  fix: "Add onQueuedAnswer.",
};

export function agentObjections({ definition }: CheckedAgent): Objection[] {
  const actions = Object.values(definition.onFailure ?? {});
  const queues = actions.includes("queue_retry");
  return [
    ...(queues || actions.includes("handoff") ? queueObjections(definition.handoffQueue) : []),
    ...(queues && !definition.onQueuedAnswer ? [UNDELIVERED_ANSWER] : []),
  ];
}
