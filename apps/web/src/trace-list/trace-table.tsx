"use client";

import { formatCount, formatDuration } from "@belay/insights/numbers";
import type { TraceSummary } from "@belay/store/views";
import { type Packed, unpack } from "../data/packed.ts";
import { FigureCell, StartCell, StatusCell, Title, TokensCell } from "../lists/cells.tsx";
import type { Dated } from "../lists/dated.ts";
import { DrawerLink } from "../lists/drawer/drawer-link.tsx";
import { indexOfOpen, type ListPlace } from "../lists/drawer/stops.ts";
import { withoutJson } from "../lists/without-json.ts";
import { traceMarks } from "../meaning/trace-marks.ts";
import { traceTitle } from "../meaning/trace-title.ts";
import { ListRow, ListTable, TitleCell } from "../ui/list-table.tsx";
import { HeaderCell } from "../ui/table.tsx";

interface TraceTableProps {
  traces: Packed<Dated<TraceSummary>[]>;
  place: ListPlace;
  /** Shows each response beneath its request, so that a session reads as a conversation. */
  withResponses?: boolean;
}

export function TraceTable({ traces: packed, place, withResponses }: TraceTableProps) {
  const traces = unpack(packed);
  const open = indexOfOpen(traces, place.search);
  const head = (
    <>
      <HeaderCell>Trace</HeaderCell>
      <HeaderCell>Status</HeaderCell>
      <HeaderCell numeric>Calls</HeaderCell>
      <HeaderCell numeric>Tokens</HeaderCell>
      <HeaderCell numeric>Duration</HeaderCell>
      <HeaderCell numeric>Started</HeaderCell>
    </>
  );
  return (
    <ListTable label="Traces" head={head}>
      {traces.map((trace, index) => (
        <ListRow key={trace.traceId}>
          <TitleCell>
            <DrawerLink place={place} stop={trace} isOpen={index === open}>
              <Title name={traceTitle(trace)} about={[trace.request]} />
            </DrawerLink>
            {withResponses && trace.response && (
              <p className="mt-1 border-l-2 pl-2.5 text-ink">{withoutJson(trace.response)}</p>
            )}
          </TitleCell>
          <StatusCell marks={traceMarks(trace)} />
          <FigureCell>{formatCount(trace.toolCalls)}</FigureCell>
          <TokensCell {...trace} />
          <FigureCell>{formatDuration(trace.durationMs)}</FigureCell>
          <StartCell row={trace} />
        </ListRow>
      ))}
    </ListTable>
  );
}
