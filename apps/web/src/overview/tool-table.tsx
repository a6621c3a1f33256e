import type { ToolFigures, ToolTrend } from "@belay/store/views";
import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { CountLink, FigureCell, NameCell } from "../charts/figure-links.tsx";
import { FAILED_OR_UNKNOWN, listLink, slowerThan } from "../charts/filters.ts";
import type { Scope } from "../charts/scope.ts";
import { Sparkline } from "../charts/sparkline.tsx";
import { LOOKS } from "../meaning/marks.ts";
import { Card, CardHeader } from "../ui/card.tsx";
import { Link } from "../ui/link.tsx";
import { HeaderCell, Row, Table } from "../ui/table.tsx";
import { href, type Search } from "../url/href.ts";
import { toolHref } from "../url/named-href.ts";
import { nextSort, type SortKey, sortTools, type ToolOrder } from "./tool-order.ts";

interface ToolTableProps {
  tools: readonly ToolFigures[];
  trends: readonly ToolTrend[];
  order: ToolOrder;
  search: Search;
  scope: Scope;
}

const COLUMNS: readonly { key: SortKey; label: string }[] = [
  { key: "name", label: "Tool" },
  { key: "calls", label: "Calls" },
  { key: "failures", label: "Failure rate" },
  { key: "fallbacks", label: "Fallback rate" },
  { key: "completeness", label: "Completeness" },
  { key: "p50", label: "p50" },
  { key: "p95", label: "p95" },
  { key: "p99", label: "p99" },
];

/** The least rate that fills a sparkline. */
const NOTABLE_RATE = 0.05;

export function ToolTable({ tools, trends, order, search, scope }: ToolTableProps) {
  if (tools.length === 0) return null;
  const Arrow = order.descending ? ArrowDown : ArrowUp;
  const direction = order.descending ? "descending" : "ascending";
  const trendOf = new Map(trends.map((trend) => [trend.name, trend]));
  return (
    <Card>
      <CardHeader title="Tools" />
      <Table aria-label="Tools">
        <thead className="border-t">
          <tr>
            {COLUMNS.map(({ key, label }) => (
              <HeaderCell
                key={key}
                numeric={key !== "name"}
                aria-sort={key === order.key ? direction : undefined}
              >
                <Link
                  href={href("", { ...search, sort: nextSort(order, key) })}
                  scroll={false}
                  className={clsx("hover:text-ink", key === order.key && "text-ink")}
                >
                  {label}
                  {key === order.key && <Arrow className="-mt-px ml-1 inline size-3" />}
                </Link>
              </HeaderCell>
            ))}
          </tr>
        </thead>
        <tbody>
          {sortTools(tools, order).map((tool) => (
            <ToolRow key={tool.name} tool={tool} trend={trendOf.get(tool.name)} scope={scope} />
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

interface ToolRowProps {
  tool: ToolFigures;
  trend: ToolTrend | undefined;
  scope: Scope;
}

function ToolRow({ tool, trend, scope }: ToolRowProps) {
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
