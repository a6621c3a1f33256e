import { traceIdParam } from "@belay/server/params";
import { Braces } from "lucide-react";
import { NotFoundError } from "../data/problem.ts";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { traceMarks } from "../meaning/trace-marks.ts";
import { traceTitle } from "../meaning/trace-title.ts";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { BUTTON } from "../ui/button.tsx";
import { traceJsonHref } from "../url/href.ts";
import { parseParams } from "../url/parse.ts";
import { toSpanDetail } from "./span-detail.ts";
import { SpanExplorer } from "./span-explorer.tsx";
import { TraceSummaryCard } from "./trace-summary-card.tsx";
import { firstSpanToShow, toWaterfallRows } from "./waterfall-rows.ts";

export async function renderTrace(id: string, { queries, project, search, time }: PageContext) {
  const traceId = parseParams(traceIdParam, id, "trace id");
  const trace = await queries.getTrace({ project, traceId });
  if (!trace) {
    throw new NotFoundError(
      `Project “${project}” has no trace ${traceId}. It may be in another project, or still on its way.`,
    );
  }

  const selected = search.span
    ? trace.spans.find(({ spanId }) => spanId === search.span)
    : firstSpanToShow(trace.spans);
  if (!selected) throw new NotFoundError(`This trace has no span ${search.span}.`);

  const marks = (
    <span className="flex flex-wrap gap-1">
      <MarkBadges marks={traceMarks(trace)} />
    </span>
  );
  return (
    <>
      <PageHeader title={traceTitle(trace)} subtitle={marks}>
        <code className="text-xs text-muted select-all">{traceId}</code>
        <a href={traceJsonHref(project, traceId)} download={`${traceId}.json`} className={BUTTON}>
          <Braces className="text-muted" /> JSON
        </a>
      </PageHeader>
      <TraceSummaryCard trace={trace} time={time} />
      <SpanExplorer
        key={traceId}
        project={project}
        traceId={traceId}
        rows={toWaterfallRows(trace.spans)}
        firstDetail={toSpanDetail(selected)}
      />
    </>
  );
}
