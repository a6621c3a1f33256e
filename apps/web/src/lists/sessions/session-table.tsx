"use client";

import { formatCount, NO_VALUE } from "@belay/insights/numbers";
import type { SessionSummary } from "@belay/store/views";
import { type Packed, unpack } from "../../data/packed.ts";
import { ListRow, ListTable, RowLink, TitleCell } from "../../ui/list-table.tsx";
import { Cell, HeaderCell } from "../../ui/table.tsx";
import { sessionHref } from "../../url/href.ts";
import { FigureCell, StartCell, StatusCell, Title, TokensCell } from "../cells.tsx";
import type { Dated } from "../dated.ts";
import { sessionMarks } from "./session-marks.ts";

interface SessionTableProps {
  sessions: Packed<Dated<SessionSummary>[]>;
  project: string;
}

export function SessionTable({ sessions: packed, project }: SessionTableProps) {
  const sessions = unpack(packed);
  const head = (
    <>
      <HeaderCell>Session</HeaderCell>
      <HeaderCell>Status</HeaderCell>
      <HeaderCell>User</HeaderCell>
      <HeaderCell numeric>Traces</HeaderCell>
      <HeaderCell numeric>Calls</HeaderCell>
      <HeaderCell numeric>Tokens</HeaderCell>
      <HeaderCell numeric>Started</HeaderCell>
    </>
  );
  return (
    <ListTable label="Sessions" head={head}>
      {sessions.map((session) => (
        <ListRow key={session.sessionId}>
          <TitleCell>
            <RowLink href={sessionHref(session.sessionId, project)}>
              <Title name={session.sessionId} about={[session.request]} />
            </RowLink>
          </TitleCell>
          <StatusCell marks={sessionMarks(session)} />
          <Cell className="max-w-44 truncate text-muted max-md:hidden">
            {session.userId ?? NO_VALUE}
          </Cell>
          <FigureCell>{formatCount(session.traces)}</FigureCell>
          <FigureCell>{formatCount(session.toolCalls)}</FigureCell>
          <TokensCell {...session} />
          <StartCell row={session} />
        </ListRow>
      ))}
    </ListTable>
  );
}
