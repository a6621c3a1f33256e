"use client";

import type { ToolFigures, ToolTrend } from "@belay/store/views";
import { CountLink, FigureCell, NameCell } from "../charts/figure-links.tsx";
import { FAILED_OR_UNKNOWN, listLink, slowerThan } from "../charts/filters.ts";
import type { ScopeLinks } from "../charts/scope.ts";
import { Sparkline } from "../charts/sparkline.tsx";
import { type Packed, unpack } from "../data/packed.ts";
import { LOOKS } from "../meaning/marks.ts";
import { Row } from "../ui/table.tsx";
import { toolHref } from "../url/named-href.ts";

/** The least rate that fills a sparkline. */
const NOTABLE_RATE = 0.05;

interface ToolWithTrend {
  tool: ToolFigures;
  trend?: ToolTrend;
}

interface Links {
  scope: ScopeLinks;
}

/** A client component, because its figures are far less to send than its elements. */
export function ToolRows({ rows, scope }: Links & { rows: Packed<ToolWithTrend[]> }) {
  return unpack(rows).map((row) => <ToolRow key={row.tool.name} {...row} scope={scope} />);
}

function ToolRow({ tool, trend, scope }: ToolWithTrend & Links) {
  const { name, outcomes, latencyMs } = tool;
  const calls = listLink("/calls", { ...scope.list, tool: name });
  const latency = (ms: number | null) =>
    ({ value: ms, unit: "duration", href: calls(slowerThan(ms)) }) as const;
  return (
    <Row>
      <NameCell name={name} href={toolHref(name, scope.page)} />
      <FigureCell value={tool.calls} unit="count" href={calls()}>
        <Sparkline values={trend?.calls ?? []} color="var(--color-faint)" />
      </FigureCell>
      <FigureCell value={tool.failureRate} unit="percent" href={calls(FAILED_OR_UNKNOWN)}>
        <Sparkline
          values={trend?.failureRate ?? []}
          color={LOOKS.failed.color}
          atLeast={NOTABLE_RATE}
        />
      </FigureCell>
      <FigureCell
        value={tool.fallbackActivationRate}
        unit="percent"
        href={calls({ fallback: "true" })}
      >
        <Sparkline
          values={trend?.fallbackActivationRate ?? []}
          color={LOOKS.fallback.color}
          atLeast={NOTABLE_RATE}
        />
      </FigureCell>
      <FigureCell
        value={tool.meanCompleteness}
        unit="percent"
        href={calls({ maxCompleteness: "1" })}
      >
        <CountLink
          kind="partial"
          count={outcomes.partial}
          href={calls({ outcome: "partial" })}
          terse
        />
      </FigureCell>
      <FigureCell {...latency(latencyMs.p50)} />
      <FigureCell {...latency(latencyMs.p95)}>
        <Sparkline values={trend?.p95Ms ?? []} color="var(--color-p95)" />
      </FigureCell>
      <FigureCell {...latency(latencyMs.p99)} />
    </Row>
  );
}
