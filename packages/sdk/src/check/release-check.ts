import { isRecord } from "../json.ts";
import { READ_MORE } from "../model-output/to-model-output.ts";
import { agentObjections, type CheckedAgent } from "./agent-rules.ts";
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

/** What should be put right before these tools and agents are released, errors first. It runs none. */
export function releaseCheck(
  given: readonly (CheckedTool | CheckedAgent)[] | { readonly all: readonly CheckedTool[] },
): ReleaseProblem[] {
  const items = [...new Set("all" in given ? given.all : given)];
  const tools = [...new Set(items.flatMap(toolsOf))].filter(({ name }) => name !== READ_MORE);
  const similar = similarDescriptions(tools);
  return [
    ...(tools.length === 0 ? [toProblem(NO_TOOLS, undefined)] : []),
    ...tools.flatMap((tool, index) =>
      [
        ...contractObjections(tool.policy),
        ...chainObjections(tool.policy),
        ...(similar[index] ?? []),
      ].map((objection) => toProblem(objection, tool)),
    ),
    ...items
      .filter(isAgent)
      .flatMap((agent) => agentObjections(agent).map((objection) => toProblem(objection, agent))),
  ].sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
}

function isAgent(item: CheckedTool | CheckedAgent): item is CheckedAgent {
  return isRecord(item) && "definition" in item;
}

function toolsOf(item: CheckedTool | CheckedAgent, index: number): readonly CheckedTool[] {
  if (isAgent(item)) return item.definition.tools ?? [];
  if (item?.policy?.contract) return [item];
  throw new TypeError(
    `releaseCheck: item ${index + 1} is not a tool that defineTool made, or an agent.`,
  );
}

function toProblem(
  objection: Objection,
  of: CheckedTool | CheckedAgent | undefined,
): ReleaseProblem {
  return {
    severity: SEVERITIES[objection.rule],
    tool: of?.name,
    version: of?.version,
    ...objection,
  };
}
