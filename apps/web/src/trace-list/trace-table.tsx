import type { TraceSummary } from "@belay/store/views";
import { formatCount, formatDuration, NO_VALUE } from "../format/numbers.ts";
import type { TimeFormat } from "../format/times.ts";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { traceMarks } from "../meaning/trace-marks.ts";
import { traceTitle } from "../meaning/trace-title.ts";
import { ListRow, ListTable, RowLink, TitleCell } from "../ui/list-table.tsx";
import { Cell, HeaderCell } from "../ui/table.tsx";
import { traceHref } from "../url/href.ts";

interface TraceTableProps {
  traces: readonly TraceSummary[];
  project: string;
  time: TimeFormat;
}

export function TraceTable({ traces, project, time }: TraceTableProps) {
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
      {traces.map((trace) => (
        <TraceRow key={trace.traceId} trace={trace} project={project} time={time} />
      ))}
    </ListTable>
  );
}

function TraceRow({
  trace,
  project,
  time,
}: Omit<TraceTableProps, "traces"> & { trace: TraceSummary }) {
  const tokens = trace.inputTokens + trace.outputTokens;
  return (
    <ListRow>
      <TitleCell>
        <RowLink href={traceHref(trace.traceId, { project })}>
          <span className="font-medium text-ink">{traceTitle(trace)}</span>{" "}
          <span className="ml-1.5">{trace.request}</span>
        </RowLink>
      </TitleCell>
      <Cell>
        <div className="flex gap-1 max-md:flex-wrap">
          <MarkBadges marks={traceMarks(trace)} />
        </div>
      </Cell>
      <Cell numeric className="max-md:hidden">
        {formatCount(trace.toolCalls)}
      </Cell>
      <Cell numeric className="max-md:hidden">
        {tokens > 0 ? formatCount(tokens) : NO_VALUE}
      </Cell>
      <Cell numeric className="max-md:hidden">
        {formatDuration(trace.durationMs)}
      </Cell>
      <Cell numeric className="text-muted">
        <time dateTime={trace.startedAt}>{time.moment(trace.startedAt)}</time>
      </Cell>
    </ListRow>
  );
}
