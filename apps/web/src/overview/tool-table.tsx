import type { ToolFigures } from "@belay/store/views";
import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { formatCount, formatDuration, formatPercent } from "../format/numbers.ts";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { LOOKS, type Mark } from "../meaning/marks.ts";
import { Card, CardHeader } from "../ui/card.tsx";
import { Link } from "../ui/link.tsx";
import { Cell, HeaderCell, Row, Table } from "../ui/table.tsx";
import { overviewHref, type Search, tracesHref } from "../url/href.ts";
import { nextSort, type SortKey, sortTools, type ToolOrder } from "./tool-order.ts";

interface ToolTableProps {
  tools: readonly ToolFigures[];
  order: ToolOrder;
  search: Search;
  /** The trace list's parameters for the range on show. */
  scope: Search;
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

export function ToolTable({ tools, order, search, scope }: ToolTableProps) {
  const Arrow = order.descending ? ArrowDown : ArrowUp;
  const direction = order.descending ? "descending" : "ascending";
  return (
    <Card>
      <CardHeader title="Tools">
        <p className="text-xs text-muted">A name narrows the charts. A count opens its traces.</p>
      </CardHeader>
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
                  href={overviewHref({ ...search, sort: nextSort(order, key) })}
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
            <ToolRow key={tool.name} tool={tool} search={search} scope={scope} />
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

function ToolRow({ tool, search, scope }: { tool: ToolFigures; search: Search; scope: Search }) {
  const { name, outcomes, latencyMs } = tool;
  const chosen = name === search.tool;
  const traces = (filter?: Search) => tracesHref({ ...scope, tool: name, ...filter });
  const outcomeCount = (outcome: "failed" | "unknown" | "partial") => (
    <CountLink kind={outcome} count={outcomes[outcome]} href={traces({ outcome })} />
  );
  return (
    <Row className={clsx(chosen && "bg-wash")}>
      <Cell>
        <Link
          href={overviewHref({ ...search, tool: chosen ? undefined : name })}
          data-step
          aria-current={chosen}
          title={name}
          className="block w-fit max-w-48 truncate font-medium outline-hidden hover:underline md:max-w-80"
        >
          {name}
        </Link>
      </Cell>
      <Cell numeric>
        <Link href={traces()} className="hover:underline">
          {formatCount(tool.calls)}
        </Link>
      </Cell>
      <Cell numeric>
        {outcomeCount("unknown")}
        {outcomeCount("failed")}
        <Rate ratio={tool.failureRate} />
      </Cell>
      <Cell numeric>
        <CountLink
          kind="fallback"
          count={tool.fallbackActivations}
          href={traces({ fallback: "true" })}
        />
        <Rate ratio={tool.fallbackActivationRate} />
      </Cell>
      <Cell numeric>
        {outcomeCount("partial")}
        <Rate ratio={tool.meanCompleteness} />
      </Cell>
      <Cell numeric>{formatDuration(latencyMs.p50)}</Cell>
      <Cell numeric>{formatDuration(latencyMs.p95)}</Cell>
      <Cell numeric>{formatDuration(latencyMs.p99)}</Cell>
    </Row>
  );
}

function Rate({ ratio }: { ratio: number | null }) {
  return (
    <span className={clsx("inline-block w-14", !ratio && "text-muted")}>
      {formatPercent(ratio)}
    </span>
  );
}

function CountLink({ kind, count, href }: { kind: Mark["kind"]; count: number; href: string }) {
  if (count === 0) return null;
  const label = `${LOOKS[kind].label}: ${formatCount(count)}`;
  return (
    <Link
      href={href}
      title={label}
      aria-label={label}
      className="ml-3 inline-flex h-5 items-center gap-1 align-top text-xs text-muted hover:text-ink hover:underline"
    >
      {formatCount(count)}
      <MarkIcon kind={kind} />
    </Link>
  );
}
