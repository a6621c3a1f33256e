import { formatCount, formatCountOf, formatDuration } from "@belay/insights/numbers";
import type { CallFigures } from "@belay/store/views";
import type { Search } from "../url/href.ts";
import { comparing } from "./comparing.ts";
import { FAILED_OR_UNKNOWN, type ListLink, slowerThan } from "./filters.ts";
import type { Tile } from "./tiles.tsx";

export function callTiles(
  total: CallFigures,
  before: CallFigures | undefined,
  calls: ListLink,
): Tile[] {
  const { outcomes, latencyMs } = total;
  const compare = comparing(total, before);
  const counted = (count: number, word: string, filter: Search) => ({
    text: `${formatCount(count)} ${word}`,
    href: calls(filter),
  });
  return [
    {
      label: "Tool calls",
      unit: "count",
      ...compare((of) => of.calls),
      href: calls(),
      details: [{ text: formatCountOf(total.attempts, "attempt") }],
    },
    {
      label: "Failure rate",
      unit: "percent",
      better: "lower",
      ...compare((of) => of.failureRate),
      href: calls(FAILED_OR_UNKNOWN),
      details: (["failed", "unknown"] as const)
        .filter((outcome) => outcome === "failed" || outcomes[outcome] > 0)
        .map((outcome) => counted(outcomes[outcome], outcome, { outcome })),
    },
    {
      label: "Fallback rate",
      unit: "percent",
      better: "lower",
      ...compare((of) => of.fallbackActivationRate),
      href: calls({ fallback: "true" }),
      details: [
        counted(total.fallbackActivations, "started", { fallback: "true" }),
        counted(total.fallbackServed, "served", { fallbackServed: "true" }),
      ],
    },
    {
      label: "Completeness",
      unit: "percent",
      better: "higher",
      ...compare((of) => of.meanCompleteness),
      href: calls({ maxCompleteness: "1" }),
      details: [
        total.completenessReports > 0
          ? counted(outcomes.partial, "partial", { outcome: "partial" })
          : { text: "Not reported" },
      ],
    },
    {
      label: "p95 latency",
      unit: "duration",
      better: "lower",
      ...compare((of) => of.latencyMs.p95),
      href: calls(slowerThan(latencyMs.p95)),
      details: latencyMs.mean === null ? [] : [{ text: `${formatDuration(latencyMs.mean)} mean` }],
    },
  ];
}
