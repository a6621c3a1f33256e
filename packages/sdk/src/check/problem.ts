import type { PolicyDocument } from "../contract/contract.ts";

/** A tool, or the policy that a server holds of one. */
export type CheckedTool = Omit<PolicyDocument, "formatVersion">;

export const SEVERITIES = {
  no_tools: "error",
  missing_contract: "error",
  missing_action: "error",
  unsafe_retry: "error",
  unknown_only_reported: "error",
  missing_queue: "error",
  placeholder_queue: "error",
  undelivered_answer: "warning",
  unreachable_strategy: "warning",
  shared_dependency: "warning",
  similar_descriptions: "warning",
} as const;

export interface Objection {
  rule: keyof typeof SEVERITIES;
  /** What is wrong. */
  message: string;
  /** What to change. */
  fix: string;
}

export interface ReleaseProblem extends Objection {
  severity: "error" | "warning";
  /** Or the agent. Undefined when there are no tools. */
  tool: string | undefined;
  version: string | undefined;
}
