import { formatCompact, formatCount, formatCountOf, formatDuration } from "@belay/insights/numbers";
import type { RunFigures } from "@belay/store/views";
import { comparing } from "../charts/comparing.ts";
import { type ListLink, slowerThan } from "../charts/filters.ts";
import type { Tile } from "../charts/tiles.tsx";

export function runTiles(
  total: RunFigures,
  before: RunFigures | undefined,
  traces: ListLink,
): Tile[] {
  const { outcomes, durationMs } = total;
  const compare = comparing(total, before);
  const verdicts = [
    { text: `${formatCount(total.successes)} yes`, href: traces({ success: "true" }) },
    { text: `${formatCount(total.nonSuccesses)} no`, href: traces({ success: "false" }) },
  ];
  return [
    {
      label: "Runs",
      unit: "count",
      ...compare((of) => of.runs),
      href: traces(),
      details: [
        {
          text: `${formatCount(outcomes.completed)} completed`,
          href: traces({ runOutcome: "completed" }),
        },
      ],
    },
    {
      label: "Success",
      unit: "percent",
      better: "higher",
      ...compare((of) => of.successRate),
      href: traces({ success: "true" }),
      details: total.successRate === null ? [{ text: "No check or feedback" }] : verdicts,
    },
    {
      label: "Steps per run",
      unit: "compact",
      ...compare((of) => of.stepsPerRun),
      href: traces(),
      details: [{ text: formatCountOf(total.modelCalls, "model call") }],
    },
    {
      label: "p95 duration",
      unit: "duration",
      better: "lower",
      ...compare((of) => of.durationMs.p95),
      href: traces(slowerThan(durationMs.p95)),
      details:
        durationMs.mean === null ? [] : [{ text: `${formatDuration(durationMs.mean)} mean` }],
    },
    {
      label: "Tokens",
      unit: "compact",
      ...compare((of) => of.inputTokens + of.outputTokens),
      href: traces(),
      details: [
        { text: `${formatCompact(total.inputTokens)} in` },
        { text: `${formatCompact(total.outputTokens)} out` },
      ],
    },
    {
      label: "Model failover",
      unit: "percent",
      better: "lower",
      ...compare((of) => of.failoverRate),
      href: traces({ failover: "true" }),
      details: [
        {
          text: `${formatCount(total.failovers)} of ${formatCountOf(total.modelCalls, "model call")}`,
        },
      ],
    },
  ];
}
