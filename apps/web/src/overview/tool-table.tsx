import type { ToolFigures, ToolTrend } from "@belay/store/views";
import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { linksOf, type Scope } from "../charts/scope.ts";
import { pack } from "../data/packed.ts";
import { Card, CardHeader } from "../ui/card.tsx";
import { Link } from "../ui/link.tsx";
import { HeaderCell, Table } from "../ui/table.tsx";
import { href, type Search } from "../url/href.ts";
import { nextSort, type SortKey, sortTools, type ToolOrder } from "./tool-order.ts";
import { ToolRows } from "./tool-rows.tsx";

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

export function ToolTable({ tools, trends, order, search, scope }: ToolTableProps) {
  if (tools.length === 0) return null;
  const Arrow = order.descending ? ArrowDown : ArrowUp;
  const direction = order.descending ? "descending" : "ascending";
  const trendOf = new Map(trends.map((trend) => [trend.name, trend]));
  const rows = sortTools(tools, order).map((tool) => ({ tool, trend: trendOf.get(tool.name) }));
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
          <ToolRows rows={pack(rows)} scope={linksOf(scope)} />
        </tbody>
      </Table>
    </Card>
  );
}
