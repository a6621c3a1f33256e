import type { CallFigures, Summary } from "@belay/store/views";
import {
  formatCompact,
  formatCount,
  formatCountOf,
  formatDuration,
  formatPercent,
} from "../format/numbers.ts";
import { Link } from "../ui/link.tsx";
import { type Search, tracesHref } from "../url/href.ts";

interface TilesProps {
  summary: Summary;
  total: CallFigures;
  /** The trace list's parameters for the range and tool on show. */
  scope: Search;
}

interface Tile {
  label: string;
  value: string;
  detail: string;
  filter?: Search;
}

export function Tiles({ summary, total, scope }: TilesProps) {
  return (
    <ul className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-3 xl:grid-cols-6">
      {tilesOf(summary, total, scope.tool).map(({ label, value, detail, filter }) => (
        <li key={label} className="min-w-0 bg-surface">
          <Link
            href={tracesHref({ ...scope, ...filter })}
            className="flex h-full flex-col gap-0.5 px-4 py-3 -outline-offset-2 transition-colors hover:bg-wash/60"
          >
            <span className="text-muted">{label}</span>
            <span className="text-2xl font-semibold tracking-tight">{value}</span>
            <span className="text-xs text-muted">{detail}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

function tilesOf(summary: Summary, total: CallFigures, tool: string | undefined): Tile[] {
  const { outcomes, latencyMs } = total;
  const unknown = outcomes.unknown > 0 ? ` · ${formatCount(outcomes.unknown)} unknown` : "";
  return [
    {
      label: tool ? "Traces, all tools" : "Traces",
      value: formatCount(summary.traces),
      detail: `${formatCompact(summary.inputTokens + summary.outputTokens)} tokens`,
      filter: { tool: undefined },
    },
    {
      label: "Tool calls",
      value: formatCount(total.calls),
      detail: formatCountOf(total.attempts, "attempt"),
    },
    {
      label: "Failure rate",
      value: formatPercent(total.failureRate),
      detail: `${formatCount(outcomes.failed)} failed${unknown}`,
      filter: { outcome: outcomes.failed === 0 && outcomes.unknown > 0 ? "unknown" : "failed" },
    },
    {
      label: "Fallback rate",
      value: formatPercent(total.fallbackActivationRate),
      detail: `${formatCount(total.fallbackActivations)} started · ${formatCount(total.fallbackServed)} served`,
      filter: { fallback: "true" },
    },
    {
      label: "Completeness",
      value: formatPercent(total.meanCompleteness),
      detail:
        total.completenessReports > 0
          ? formatCountOf(outcomes.partial, "partial call")
          : "Not reported",
      filter: { outcome: "partial" },
    },
    {
      label: "p95 latency",
      value: formatDuration(latencyMs.p95),
      detail: `${formatDuration(latencyMs.mean)} mean`,
    },
  ];
}
