import type { ImportReport } from "@belay/ingest";
import { formatCount, formatCountOf } from "@belay/insights/numbers";
import { ArrowRight } from "lucide-react";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { traceHref, tracesHref } from "../url/href.ts";
import type { FileImport } from "./use-imports.ts";

type ResultProps = FileImport & { onLeave(): void };

export function ImportResult({ name, project, upload, onLeave }: ResultProps) {
  return (
    <li className="grid grid-cols-1 gap-3 p-4">
      <p className="flex justify-between gap-3">
        <span className="truncate font-medium">{name}</span>
        <span aria-hidden="true" className="shrink-0 text-muted tabular-nums">
          {upload.state === "waiting" && "Waiting"}
          {upload.state === "sending" &&
            (upload.share < 1 ? `${Math.floor(upload.share * 100)}%` : "Storing…")}
        </span>
      </p>
      {upload.state === "sending" && (
        <progress
          aria-label={`Sending ${name}`}
          value={upload.share}
          className="h-1.5 w-full appearance-none overflow-hidden rounded-full bg-ink/10 [&::-moz-progress-bar]:bg-focus [&::-webkit-progress-bar]:bg-transparent [&::-webkit-progress-value]:bg-focus"
        />
      )}
      {upload.state === "failed" && (
        <Notice kind="error" role="alert" title="Not imported">
          {upload.message}
        </Notice>
      )}
      {upload.state === "done" && (
        <Report report={upload.report} project={project} onLeave={onLeave} />
      )}
    </li>
  );
}

function Report({
  report,
  project,
  onLeave,
}: Pick<ResultProps, "project" | "onLeave"> & { report: ImportReport }) {
  const { stored, duplicates, refused, traces, traceId, from, to, problems, warnings } = report;
  const figures = { "Spans stored": stored, "Already there": duplicates, Refused: refused };
  return (
    <>
      <dl className="grid grid-cols-3 divide-x rounded-md border">
        {Object.entries(figures).map(([label, count]) => (
          <div key={label} className="px-3 py-2">
            <dt className="text-xs text-muted">{label}</dt>
            <dd className="text-lg font-semibold tabular-nums">{formatCount(count)}</dd>
          </div>
        ))}
      </dl>
      {problems.map(({ reason, spans, places, morePlaces }) => (
        <Remark
          key={reason}
          kind="error"
          where={`${places.join(", ")}${morePlaces ? " and more" : ""}`}
        >
          {`${spans > 0 ? `${formatCountOf(spans, "span")} refused` : "Not read"}: ${reason}`}
        </Remark>
      ))}
      {warnings.map((warning) => (
        <Remark key={warning} kind="caution">
          {warning}
        </Remark>
      ))}
      {from && to && (
        <ButtonLink
          href={traceId ? traceHref(traceId, { project }) : tracesHref({ project, from, to })}
          onClick={onLeave}
          className="justify-self-start"
        >
          {traceId ? "Open the trace" : `View the ${formatCountOf(traces, "trace")}`} <ArrowRight />
        </ButtonLink>
      )}
    </>
  );
}

interface RemarkProps {
  kind: "error" | "caution";
  where?: string;
  children: string;
}

function Remark({ kind, where, children }: RemarkProps) {
  return (
    <p className="flex gap-2 wrap-anywhere">
      <span className="pt-0.75">
        <MarkIcon kind={kind} />
      </span>
      <span>
        {children} {where && <span className="text-muted">({where})</span>}
      </span>
    </p>
  );
}
