import { toJsonText } from "../json.ts";
import type { DrillClass } from "./drill-classes.ts";
import type { Observation } from "./drill-run.ts";
import type { PendingWork } from "./isolate-writes.ts";

export interface DrillVerdict
  extends Pick<Observation, "userSaw" | "handoffs" | "queued" | "downstream"> {
  class: DrillClass;
  passed: boolean;
  problems: string[];
}

const INDENT = " ".repeat(16);

export function formatDrill(verdicts: readonly DrillVerdict[]): string {
  return verdicts.map(formatVerdict).join("\n\n");
}

function formatVerdict(verdict: DrillVerdict): string {
  const { passed, problems, userSaw, handoffs, queued, downstream } = verdict;
  const effects = downstream.map((effect) =>
    typeof effect === "string" ? effect : toJsonText(effect),
  );
  return [
    `${verdict.class}: ${passed ? "passed" : "FAILED"}`,
    ...problems.map((problem) => row("Problem", [problem])),
    row("The user saw", [userSaw]),
    row("Handoffs", handoffs.map(describeWork)),
    row("Queued", queued.map(describeWork)),
    row("Downstream", effects),
  ].join("\n");
}

function describeWork({ tool, queue, outcomeKnown }: PendingWork): string {
  return `${tool} (${queue}, ${outcomeKnown ? "not done" : "outcome unknown"})`;
}

function row(label: string, lines: string[]): string {
  return (
    `  ${label}`.padEnd(INDENT.length) +
    (lines.join("\n") || "nothing").replaceAll("\n", `\n${INDENT}`)
  );
}
