import { formatCount, formatCountOf } from "@belay/insights/numbers";
import type { ErrorGroups, ErrorGroupView } from "@belay/store/views";
import { Plot } from "../charts/plot.tsx";
import type { Axis, PlotData } from "../charts/plot-data.ts";
import { marked } from "../charts/series.ts";
import type { TimeFormat } from "../format/times.ts";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { LOOKS } from "../meaning/marks.ts";
import { Card, CardHeader } from "../ui/card.tsx";
import { Link } from "../ui/link.tsx";
import { href, type Search, traceHref } from "../url/href.ts";

interface Shared {
  axis: Axis;
  search: Search;
  time: TimeFormat;
}

const MASK = /(<(?:n|text|path|email)>)/;

export function ErrorGroupList({ errors, ...shared }: Shared & { errors: ErrorGroups }) {
  const { groups, totalGroups } = errors;
  return (
    <Card aria-label="Errors">
      <CardHeader title="Errors">
        <p className="text-xs text-muted">
          {groups.length < totalGroups
            ? `The commonest ${groups.length} of ${formatCount(totalGroups)} groups`
            : "Including those that a retry or fallback made good"}
        </p>
      </CardHeader>
      {groups.length > 0 ? (
        <ol>
          {groups.map((group) => (
            <GroupRow key={group.id} group={group} {...shared} />
          ))}
        </ol>
      ) : (
        <p className="border-t px-4 py-3 text-muted">No call in this range has an error message.</p>
      )}
    </Card>
  );
}

function GroupRow({ group, axis, search: ofTool, time }: Shared & { group: ErrorGroupView }) {
  const search = { ...ofTool, errorGroup: String(group.id) };
  const trend: PlotData = {
    title: `Trend of ${group.message}`,
    shape: "bars",
    unit: "count",
    axis,
    list: { path: "/calls", search, noun: "call" },
    series: [{ ...marked("error"), label: "Calls", values: group.trend }],
  };
  return (
    <li className="row grid grid-cols-[1fr_auto] items-center gap-x-6 gap-y-2 px-4 py-2.5 last:rounded-b-lg md:grid-cols-[1fr_12rem_6rem]">
      <div className="min-w-0 max-md:col-span-2">
        <Link
          href={href("/calls", search)}
          data-step
          className="font-mono text-xs outline-hidden wrap-anywhere hover:underline"
        >
          <Masked message={group.message} />
        </Link>
        <p className="mt-1 flex flex-wrap gap-x-3 gap-y-0.5 text-xs text-muted">
          <span className="sm:mr-2">First seen {time.moment(group.firstSeenAt)}</span>
          <span>Latest</span>
          {group.examples.map(({ traceId, spanId, startedAt, outcome }) => (
            <Link
              key={traceId + spanId}
              href={traceHref(traceId, { project: ofTool.project, span: spanId })}
              title={`The call ended: ${LOOKS[outcome].label}`}
              className="flex items-center gap-1 tabular-nums hover:text-ink hover:underline"
            >
              <MarkIcon kind={outcome} />
              {time.moment(startedAt)}
            </Link>
          ))}
        </p>
      </div>
      <Plot size="bare" plot={trend} />
      <Link
        href={href("/calls", search)}
        className="text-right font-medium tabular-nums hover:underline"
      >
        {formatCountOf(group.calls, "call")}
      </Link>
    </li>
  );
}

function Masked({ message }: { message: string }) {
  return message.split(MASK).map((part, index) => (
    <span key={index} className={index % 2 ? "rounded-xs bg-ink/6 px-0.5 text-muted" : undefined}>
      {part}
    </span>
  ));
}
