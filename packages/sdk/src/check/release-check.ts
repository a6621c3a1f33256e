import { READ_MORE } from "../model-output/to-model-output.ts";
import { chainObjections } from "./chain-rules.ts";
import { contractObjections } from "./contract-rules.ts";
import { type CheckedTool, type Objection, type ReleaseProblem, SEVERITIES } from "./problem.ts";
import { similarDescriptions } from "./similar-descriptions.ts";

export type { ReleaseProblem };

const NO_TOOLS: Objection = {
  rule: "no_tools",
  message: "There are no tools, so nothing was checked.",
  fix: "Pass or export the tools that defineTool made, or their registry.",
};

/** What should be put right before these tools are released, errors first. It runs none of them. */
export function releaseCheck(
  tools: readonly CheckedTool[] | { readonly all: readonly CheckedTool[] },
): ReleaseProblem[] {
  const own = [...new Set("all" in tools ? tools.all : tools)].filter(isUsersOwn);
  if (own.length === 0) return [toProblem(NO_TOOLS, undefined)];

  const similar = similarDescriptions(own);
  return own
    .flatMap((tool, index) =>
      [
        ...contractObjections(tool.policy),
        ...chainObjections(tool.policy),
        ...(similar[index] ?? []),
      ].map((objection) => toProblem(objection, tool)),
    )
    .sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
}

function isUsersOwn(tool: CheckedTool, index: number): boolean {
  if (!tool?.policy?.contract)
    throw new TypeError(`releaseCheck: item ${index + 1} is not a tool that defineTool made.`);
  return tool.name !== READ_MORE;
}

function toProblem(objection: Objection, tool: CheckedTool | undefined): ReleaseProblem {
  return {
    severity: SEVERITIES[objection.rule],
    tool: tool?.name,
    version: tool?.version,
    ...objection,
  };
}
