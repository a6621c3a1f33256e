"use client";

import { formatDuration, formatPercent } from "@belay/insights/numbers";
import type { CallSummary } from "@belay/store/views";
import { type Packed, unpack } from "../../data/packed.ts";
import type { Mark } from "../../meaning/marks.ts";
import { ListRow, ListTable, TitleCell } from "../../ui/list-table.tsx";
import { Cell, HeaderCell } from "../../ui/table.tsx";
import { FigureCell, StartCell, StatusCell, Title } from "../cells.tsx";
import type { Dated } from "../dated.ts";
import { DrawerLink } from "../drawer/drawer-link.tsx";
import { indexOfOpen, type ListPlace } from "../drawer/stops.ts";
import { ChainPath } from "./chain-path.tsx";

interface CallTableProps {
  calls: Packed<Dated<CallSummary>[]>;
  place: ListPlace;
}

export function CallTable({ calls: packed, place }: CallTableProps) {
  const calls = unpack(packed);
  const open = indexOfOpen(calls, place.search);
  const head = (
    <>
      <HeaderCell>Call</HeaderCell>
      <HeaderCell>Status</HeaderCell>
      <HeaderCell className="max-xl:hidden">Attempts</HeaderCell>
      <HeaderCell numeric>Completeness</HeaderCell>
      <HeaderCell numeric>Duration</HeaderCell>
      <HeaderCell numeric>Started</HeaderCell>
    </>
  );
  return (
    <ListTable label="Calls" head={head}>
      {calls.map((call, index) => (
        <ListRow key={`${call.traceId} ${call.spanId}`}>
          <TitleCell>
            <DrawerLink place={place} stop={call} isOpen={index === open}>
              <Title name={call.tool} about={[call.errorGroup, call.request]} />
            </DrawerLink>
          </TitleCell>
          <StatusCell marks={marksOf(call)} />
          <Cell className="max-xl:hidden">
            <ChainPath attempts={call.attempts} />
          </Cell>
          <FigureCell>{formatPercent(call.completeness)}</FigureCell>
          <FigureCell>{formatDuration(call.durationMs)}</FigureCell>
          <StartCell row={call} />
        </ListRow>
      ))}
    </ListTable>
  );
}

function marksOf({ outcome, failure, fallbackActivated, stale }: CallSummary): Mark[] {
  const kinds = [
    outcome,
    failure !== outcome && failure,
    fallbackActivated && "fallback",
    stale && "stale",
  ] as const;
  return kinds.flatMap((kind) => (kind ? { kind } : []));
}
