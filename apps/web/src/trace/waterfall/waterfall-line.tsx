import { formatDuration } from "@belay/insights/numbers";
import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { MarkBadges } from "../../meaning/mark-badges.tsx";
import { RoleIcon } from "../role-icon.tsx";
import { Bar } from "./bar.tsx";
import type { VisibleRow } from "./tree-navigation.ts";
import type { WaterfallRow } from "./waterfall-rows.ts";

export const ROW_HEIGHT = 30;

/** Label, duration and bar. Where it is narrow, the bar runs under the other two. */
export const COLUMNS =
  "grid grid-cols-[minmax(0,1fr)_3.5rem] items-center gap-x-3 pr-3 @xl:grid-cols-[minmax(0,6fr)_3.5rem_minmax(0,5fr)]";

/** Deeper rows are indented no further, so that their labels keep their room. */
const MAX_INDENT = 12;

export const rowId = (key: string) => `row-${key}`;

interface WaterfallLineProps extends VisibleRow<WaterfallRow> {
  top: number;
  totalMs: number;
  selected: boolean;
  onSelect(key: string): void;
  onToggle(key: string): void;
}

export function WaterfallLine(props: WaterfallLineProps) {
  const { row, expanded, selected } = props;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and takes the keys.
    <div
      id={rowId(row.key)}
      role="treeitem"
      aria-level={row.depth + 1}
      aria-selected={selected}
      aria-expanded={expanded}
      onClick={() => props.onSelect(row.key)}
      style={{ top: props.top, height: ROW_HEIGHT }}
      className={clsx(
        COLUMNS,
        "absolute inset-x-0 cursor-pointer [--indent:8px] @xl:[--indent:16px]",
        selected ? "bg-focus/8 shadow-[inset_2px_0_var(--color-focus)]" : "hover:bg-wash/60",
      )}
    >
      <RowCells row={row} totalMs={props.totalMs}>
        <span
          aria-hidden="true"
          onClick={() => props.onToggle(row.key)}
          className={clsx("-mr-1.5 py-2 pr-1 pl-2", expanded === undefined && "invisible")}
        >
          <ChevronRight className={clsx("text-faint", expanded && "rotate-90")} />
        </span>
      </RowCells>
    </div>
  );
}

interface RowCellsProps {
  row: WaterfallRow;
  totalMs: number;
  /** Comes before the label. */
  children?: ReactNode;
}

export function RowCells({ row, totalMs, children }: RowCellsProps) {
  const isIdle = row.role === "skip" || row.role === "wait";
  return (
    <>
      <div
        className="flex items-center gap-1.5 overflow-hidden"
        style={{ paddingLeft: `calc(${Math.min(row.depth, MAX_INDENT)} * var(--indent, 0px))` }}
      >
        {children}
        <RoleIcon role={row.role} />
        <span title={row.label} className={clsx("truncate", isIdle && "text-muted")}>
          {row.label}
        </span>
        <MarkBadges marks={row.marks} terse />
      </div>
      <span className="whitespace-nowrap text-right text-xs text-muted tabular-nums">
        {row.role !== "skip" && formatDuration(row.durationMs)}
      </span>
      <Bar row={row} totalMs={totalMs} />
    </>
  );
}
