import type { HandoffSummary } from "@belay/store/views";
import { formatAge, type TimeFormat } from "../format/times.ts";
import { outcomeMarks, stateMark } from "../meaning/handoff-marks.ts";
import { MarkBadges, MarkLabel } from "../meaning/mark-badges.tsx";
import { ListRow, ListTable, RowLink, TitleCell } from "../ui/list-table.tsx";
import { Cell, HeaderCell } from "../ui/table.tsx";
import { handoffHref } from "../url/href.ts";
import { CallTitle } from "./call-title.tsx";

interface HandoffTableProps {
  handoffs: readonly HandoffSummary[];
  project: string;
  time: TimeFormat;
}

export function HandoffTable({ handoffs, project, time }: HandoffTableProps) {
  const head = (
    <>
      <HeaderCell>Handoff</HeaderCell>
      <HeaderCell>Outcome</HeaderCell>
      <HeaderCell>Queue</HeaderCell>
      <HeaderCell>State</HeaderCell>
      <HeaderCell numeric>Age</HeaderCell>
    </>
  );
  return (
    <ListTable label="Handoffs" head={head}>
      {handoffs.map((handoff) => (
        <ListRow key={handoff.id}>
          <TitleCell>
            <RowLink href={handoffHref(handoff.id, project)}>
              <CallTitle call={handoff} />
            </RowLink>
          </TitleCell>
          <Cell>
            <div className="flex gap-1 max-md:flex-wrap">
              <MarkBadges marks={outcomeMarks(handoff)} />
            </div>
          </Cell>
          <Cell className="max-w-44 truncate text-muted max-md:hidden">{handoff.queue}</Cell>
          <Cell className="max-w-52">
            <MarkLabel {...stateMark(handoff)} />
          </Cell>
          <Cell numeric className="text-muted">
            <time dateTime={handoff.createdAt} title={time.moment(handoff.createdAt)}>
              {formatAge(Date.now() - Date.parse(handoff.createdAt))}
            </time>
          </Cell>
        </ListRow>
      ))}
    </ListTable>
  );
}
