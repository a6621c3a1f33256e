import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { formatDuration } from "../format/numbers.ts";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { LOOKS } from "../meaning/marks.ts";
import { RoleIcon } from "./role-icon.tsx";
import type { VisibleRow } from "./tree-navigation.ts";
import type { WaterfallRow } from "./waterfall-rows.ts";

export const ROW_HEIGHT = 30;

/** Label, duration and bar. On a phone the bar runs under the other two. */
export const COLUMNS =
  "grid grid-cols-[minmax(0,1fr)_3.5rem] items-center gap-x-3 pr-3 md:grid-cols-[minmax(0,6fr)_3.5rem_minmax(0,5fr)]";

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
        "absolute inset-x-0 cursor-pointer [--indent:8px] md:[--indent:16px]",
        selected ? "bg-focus/8 shadow-[inset_2px_0_var(--color-focus)]" : "hover:bg-wash/60",
      )}
    >
      <div
        className="flex items-center gap-1.5 overflow-hidden"
        style={{ paddingLeft: `calc(${Math.min(row.depth, MAX_INDENT)} * var(--indent))` }}
      >
        <span
          aria-hidden="true"
          onClick={() => props.onToggle(row.key)}
          className={clsx("-mr-1.5 py-2 pr-1 pl-2", expanded === undefined && "invisible")}
        >
          <ChevronRight className={clsx("text-faint", expanded && "rotate-90")} />
        </span>
        <RoleIcon role={row.role} />
        <span title={row.label} className={clsx("truncate", row.role === "skip" && "text-muted")}>
          {row.label}
        </span>
        <MarkBadges marks={row.marks} terse />
      </div>
      <span className="whitespace-nowrap text-right text-xs text-muted tabular-nums">
        {row.role !== "skip" && formatDuration(row.durationMs)}
      </span>
      <Bar row={row} totalMs={props.totalMs} />
    </div>
  );
}

function Bar({ row, totalMs }: { row: WaterfallRow; totalMs: number }) {
  const share = (ms: number) => `${totalMs > 0 ? (100 * ms) / totalMs : 0}%`;
  const verdict = row.role === "call" || row.role === "attempt" ? row.marks[0] : undefined;
  return (
    <div className="absolute inset-x-3 bottom-0 flex h-0.5 items-center md:relative md:inset-x-0 md:h-full md:border-l">
      <div
        className="absolute h-0.5 min-w-0.5 rounded-xs md:h-2.5"
        style={{
          left: share(row.startMs),
          width: share(row.durationMs),
          background: verdict ? LOOKS[verdict.kind].color : "var(--color-faint)",
          opacity: verdict || row.role === "model" ? 1 : 0.5,
        }}
      />
    </div>
  );
}
