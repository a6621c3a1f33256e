import type { AnyTool, ReleaseProblem } from "@belay/sdk";
import { failurePlan } from "@belay/sdk/protocol";

const LABEL_WIDTH = 17;

/** The table, the problems and a last line that counts them. */
export function formatReport(
  tools: readonly AnyTool[],
  problems: readonly ReleaseProblem[],
): string {
  const table =
    tools.length > 0 ? ["What happens when each tool fails", ...tools.map(formatTool)] : [];
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const summary = [
    count(tools.length, "tool"),
    count(errors, "error"),
    count(problems.length - errors, "warning"),
  ];
  return `${[...table, ...problems.map(formatProblem), `${summary.join(", ")}.`].join("\n\n")}\n`;
}

function formatTool({ name, version, policy }: AnyTool): string {
  const { kind, tries, outcomes } = failurePlan(policy);
  const row = (label: string, text: string) => `  ${label.padEnd(LABEL_WIDTH)}${text}`;
  return [
    `${titleOf(name, version)}: ${kind}`,
    row("Tries", tries),
    ...outcomes.map(({ when, happens, decided }) =>
      row(when, decided ? happens : `No decision. By default: ${happens}`),
    ),
  ].join("\n");
}

function formatProblem({ severity, tool, version, rule, message, fix }: ReleaseProblem): string {
  const subject =
    tool === undefined || version === undefined ? "" : ` in ${titleOf(tool, version)}`;
  return `${severity}${subject} (${rule})\n  ${message}\n  Fix: ${fix}`;
}

function titleOf(name: string, version: string): string {
  return `${name} ${/^\d/.test(version) ? "v" : ""}${version}`;
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
