import type { TraceSummary } from "@belay/store/views";
import { formatCount, formatDuration, NO_VALUE } from "../format/numbers.ts";
import type { TimeFormat } from "../format/times.ts";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { traceMarks } from "../meaning/trace-marks.ts";
import { traceTitle } from "../meaning/trace-title.ts";
import { Link } from "../ui/link.tsx";
import { Cell, HeaderCell, Row, Table } from "../ui/table.tsx";
import { traceHref } from "../url/href.ts";

interface TraceTableProps {
  traces: readonly TraceSummary[];
  project: string;
  time: TimeFormat;
}

/** On a phone each row becomes a small grid: the trace above its status and start. */
export function TraceTable({ traces, project, time }: TraceTableProps) {
  return (
    <Table aria-label="Traces" className="max-md:block">
      <thead className="max-md:hidden">
        <tr>
          <HeaderCell>Trace</HeaderCell>
          <HeaderCell>Status</HeaderCell>
          <HeaderCell numeric>Calls</HeaderCell>
          <HeaderCell numeric>Tokens</HeaderCell>
          <HeaderCell numeric>Duration</HeaderCell>
          <HeaderCell numeric>Started</HeaderCell>
        </tr>
      </thead>
      <tbody className="max-md:block">
        {traces.map((trace) => (
          <TraceRow key={trace.traceId} trace={trace} project={project} time={time} />
        ))}
      </tbody>
    </Table>
  );
}

function TraceRow({
  trace,
  project,
  time,
}: Omit<TraceTableProps, "traces"> & { trace: TraceSummary }) {
  const tokens = trace.inputTokens + trace.outputTokens;
  return (
    <Row className="relative grid-cols-[1fr_auto] max-md:grid max-md:first:border-0">
      <Cell className="col-span-2 max-md:pb-0 md:w-full md:max-w-0">
        <Link
          href={traceHref(trace.traceId, { project })}
          className="block after:absolute after:inset-0 max-md:line-clamp-2 max-md:whitespace-normal max-md:wrap-anywhere md:truncate"
        >
          <span className="font-medium">{traceTitle(trace)}</span>{" "}
          <span className="ml-1.5 text-muted">{trace.request}</span>
        </Link>
      </Cell>
      <Cell className="max-md:pl-4">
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
    </Row>
  );
}
