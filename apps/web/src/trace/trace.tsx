import { traceIdParam } from "@belay/server/params";
import { Braces } from "lucide-react";
import { NotFoundError } from "../data/problem.ts";
import { FeedbackCard } from "../feedback/feedback-card.tsx";
import { HandoffTable } from "../handoff-list/handoff-table.tsx";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { traceMarks } from "../meaning/trace-marks.ts";
import { traceTitle } from "../meaning/trace-title.ts";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { BUTTON } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { Notice } from "../ui/notice.tsx";
import { traceJsonHref, tracesHref } from "../url/href.ts";
import { parseParams } from "../url/parse.ts";
import { toSpanDetail } from "./span-detail.ts";
import { SpanExplorer } from "./span-explorer.tsx";
import { TraceSummaryCard } from "./trace-summary-card.tsx";
import { firstSpanToShow, toWaterfallRows } from "./waterfall-rows.ts";

export async function renderTrace(id: string, context: Omit<PageContext, "projects">) {
  const { queries, project, search, time } = context;
  const traceId = parseParams(traceIdParam, id, "trace id");
  const [trace, { handoffs }] = await Promise.all([
    queries.getTrace({ project, traceId }),
    queries.listHandoffs({ project, traceId, order: "oldest" }),
  ]);
  if (!trace) {
    throw new NotFoundError(
      `Project “${project}” has no trace ${traceId}. It may be in another project, or still on its way.`,
    );
  }

  const wanted = trace.spans.find(({ spanId }) => spanId === search.span);
  const selected = wanted ?? firstSpanToShow(trace.spans);
  if (!selected) throw new NotFoundError("This trace has no spans.");

  const marks = (
    <span className="flex flex-wrap gap-1">
      <MarkBadges marks={traceMarks(trace)} />
    </span>
  );
  return (
    <>
      <PageHeader
        title={traceTitle(trace)}
        subtitle={marks}
        parent={{ label: "Traces", href: tracesHref({ project }) }}
      >
        <code className="text-xs text-muted select-all">{traceId}</code>
        <a href={traceJsonHref(project, traceId)} download={`${traceId}.json`} className={BUTTON}>
          <Braces className="text-muted" /> JSON
        </a>
      </PageHeader>
      <TraceSummaryCard trace={trace} time={time} />
      {handoffs.length > 0 && (
        <Card>
          <HandoffTable handoffs={handoffs} project={project} time={time} />
        </Card>
      )}
      {search.span && !wanted && (
        <Notice kind="caution" title="The span in this link has not arrived">
          It may be on its way, or its process may have stopped before sending it.
        </Notice>
      )}
      <SpanExplorer
        key={traceId}
        project={project}
        traceId={traceId}
        rows={toWaterfallRows(trace.spans)}
        firstDetail={toSpanDetail(selected)}
      />
      <FeedbackCard trace={trace} time={time} />
    </>
  );
}
