import type { QueuedRetryView } from "@belay/store/views";
import { formatAge, type TimeFormat } from "../format/times.ts";
import { OUTCOME_MARKS } from "../meaning/handoff-marks.ts";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import type { Mark } from "../meaning/marks.ts";
import { ListRow, ListTable, RowLink, TitleCell } from "../ui/list-table.tsx";
import { Cell, HeaderCell } from "../ui/table.tsx";
import { callTraceHref } from "../url/href.ts";
import { CallTitle } from "./call-title.tsx";

interface RetryTableProps {
  retries: readonly QueuedRetryView[];
  project: string;
  time: TimeFormat;
}

/** A live process looks every few seconds, and cron as often as once a minute. */
const OVERDUE_MS = 120_000;

export function RetryTable({ retries, project, time }: RetryTableProps) {
  const head = (
    <>
      <HeaderCell>Call</HeaderCell>
      <HeaderCell>Last failure</HeaderCell>
      <HeaderCell numeric>Retries</HeaderCell>
      <HeaderCell>Next</HeaderCell>
      <HeaderCell numeric>Hands off</HeaderCell>
    </>
  );
  return (
    <ListTable label="Queued retries" head={head}>
      {retries.map((retry) => {
        const trace = callTraceHref(retry, project);
        const title = <CallTitle call={retry} />;
        return (
          <ListRow key={retry.id}>
            <TitleCell>
              {trace ? <RowLink href={trace}>{title}</RowLink> : <p>{title}</p>}
            </TitleCell>
            <Cell>
              <div className="flex gap-1 max-md:flex-wrap">
                <MarkBadges marks={failureMarks(retry)} />
              </div>
            </Cell>
            <Cell numeric className="max-md:hidden">
              {retry.round}
            </Cell>
            <Cell>
              <div className="flex">
                <NextTry {...retry} />
              </div>
            </Cell>
            <Cell numeric className="text-muted max-md:hidden">
              <time dateTime={retry.expiresAt}>{time.moment(retry.expiresAt)}</time>
            </Cell>
          </ListRow>
        );
      })}
    </ListTable>
  );
}

function failureMarks({ failure, outcomeKnown }: QueuedRetryView): Mark[] {
  const cause: Mark = { kind: failure?.mode ?? "unclassified" };
  return outcomeKnown ? [cause] : [OUTCOME_MARKS.unknown, cause];
}

function NextTry({ dueAt, needsContext }: QueuedRetryView) {
  const lateMs = Date.now() - Date.parse(dueAt);
  if (lateMs < 0) return `Due in ${formatAge(-lateMs)}`;
  if (lateMs < OVERDUE_MS) return "Due now";
  const label = `No worker${needsContext ? " with its context" : ""} for ${formatAge(lateMs)}`;
  return <MarkBadges marks={[{ kind: "caution", label }]} />;
}
