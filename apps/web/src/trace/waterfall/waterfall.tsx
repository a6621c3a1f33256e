import { formatDuration } from "@belay/insights/numbers";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, memo, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { Card } from "../../ui/card.tsx";
import { axisOf } from "./axis.ts";
import { BudgetKey } from "./bar.tsx";
import { keyAction, visibleRows } from "./tree-navigation.ts";
import { COLUMNS, ROW_HEIGHT, rowId, WaterfallLine } from "./waterfall-line.tsx";
import type { WaterfallRow } from "./waterfall-rows.ts";

interface WaterfallProps {
  rows: readonly WaterfallRow[];
  selectedKey: string;
  onSelect(key: string): void;
}

/** The server has no viewport to measure, and renders the rows that fill this one. */
const FIRST_VIEWPORT = { width: 0, height: 24 * ROW_HEIGHT };

/** Scrolling draws only the rows that come into view. */
const Line = memo(WaterfallLine);

export function Waterfall({ rows, selectedKey, onSelect }: WaterfallProps) {
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set());
  const visible = useMemo(() => visibleRows(rows, collapsed), [rows, collapsed]);
  const { totalMs, showsBudget } = useMemo(() => axisOf(rows), [rows]);
  const selected = useMemo(
    () => visible.findIndex(({ row }) => row.key === selectedKey),
    [visible, selectedKey],
  );

  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: visible.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    initialRect: FIRST_VIEWPORT,
    overscan: 12,
    // `aria-activedescendant` must name a row that exists, even when it is scrolled away.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), Math.max(selected, 0)])].sort((a, b) => a - b),
  });
  useEffect(() => virtualizer.scrollToIndex(selected), [virtualizer, selected]);

  const toggle = useCallback((key: string) => {
    setCollapsed((before) => {
      const next = new Set(before);
      if (!next.delete(key)) next.add(key);
      return next;
    });
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    const action = keyAction(event.key, visible, selected);
    if (action === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (action === "toggle") toggle(selectedKey);
    else onSelect(visible[action]?.row.key ?? selectedKey);
  }

  return (
    <Card className="@container overflow-hidden has-focus-visible:border-focus">
      <TimeAxis totalMs={totalMs} showsBudget={showsBudget} />
      <div
        ref={scroller}
        role="tree"
        aria-label="Waterfall"
        aria-activedescendant={selected < 0 ? undefined : rowId(selectedKey)}
        tabIndex={0}
        data-step
        onKeyDown={onKeyDown}
        className="max-h-(--waterfall-height) overflow-y-auto outline-none [scrollbar-gutter:stable] [scrollbar-width:thin]"
      >
        <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const line = visible[index];
            if (!line) return null;
            return (
              <Line
                key={line.row.key}
                {...line}
                top={start}
                totalMs={totalMs}
                selected={index === selected}
                onSelect={onSelect}
                onToggle={toggle}
              />
            );
          })}
        </div>
      </div>
    </Card>
  );
}

function TimeAxis({ totalMs, showsBudget }: ReturnType<typeof axisOf>) {
  return (
    <div
      className={`${COLUMNS} h-10.25 overflow-hidden border-b text-xs text-muted [scrollbar-gutter:stable] [scrollbar-width:thin]`}
    >
      <span className="flex justify-between pl-4">Span {showsBudget && <BudgetKey />}</span>
      <span className="text-right">Duration</span>
      <div className="flex h-full items-center justify-between border-l pl-1.5 tabular-nums @max-xl:hidden">
        <span>0</span>
        <span>{formatDuration(totalMs / 2)}</span>
        <span>{formatDuration(totalMs)}</span>
      </div>
    </div>
  );
}
