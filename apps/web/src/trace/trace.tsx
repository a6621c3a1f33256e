import { findCauses, readAccount } from "@belay/store/account";
import { getHost } from "../data/host.ts";
import { FeedbackCard } from "../feedback/feedback-card.tsx";
import { HandoffTable } from "../handoff-list/handoff-table.tsx";
import { AutoRefresh } from "../shell/auto-refresh.tsx";
import { Card } from "../ui/card.tsx";
import { Notice } from "../ui/notice.tsx";
import { readViewer } from "../viewer/read-viewer.ts";
import { toSpanDetail } from "./detail/span-detail.ts";
import { Explorer } from "./explorer.tsx";
import { toFindings } from "./findings.ts";
import { loadTrace } from "./load-trace.ts";
import { lineOf } from "./steps/line-of.ts";
import { toStory } from "./steps/story.ts";
import { TraceFacts } from "./trace-facts.tsx";
import { TraceHeader } from "./trace-header.tsx";
import { toWaterfallRows } from "./waterfall/waterfall-rows.ts";

export interface TraceProps {
  project: string;
  traceId: string;
  spanId: string | undefined;
  variant: "page" | "drawer";
}

/** The waterfall of a larger trace is fetched when it is asked for. */
const MAX_SPANS_IN_PAGE = 300;
/** A trace that has had no root for this long is not waited for. */
const PATIENCE_MS = 60 * 60_000;

export async function renderTrace({ project, spanId, variant, ...props }: TraceProps) {
  const [trace, { time }] = await Promise.all([loadTrace(project, props.traceId), readViewer()]);
  const { traceId, spans, spanCount } = trace;
  const { handoffs } = await getHost().queries.listHandoffs({ project, traceId, order: "oldest" });

  const account = readAccount(spans);
  const causes = findCauses(spans);
  const linked = spans.find((span) => span.spanId === spanId);
  const story = toStory(trace, account, linked);
  const firstId = linked && (lineOf(story, linked.spanId) ?? linked.spanId);
  const first = spans.find((span) => span.spanId === firstId) ?? causes[0] ?? spans[0];
  const ref = { project, traceId, spanCount };
  const isAwaited = Date.now() - Date.parse(trace.startedAt) - trace.durationMs < PATIENCE_MS;

  return (
    <div className="@container flex flex-col gap-4">
      <TraceHeader trace={trace} account={account} project={project} variant={variant} />
      <TraceFacts trace={trace} project={project} time={time} />
      {!trace.hasRoot && (
        <Notice kind="detached" title="This trace is unfinished">
          Its root span has not arrived. The run may still be going, its process may have stopped,
          or the root may have gone to another backend.
          {isAwaited && variant === "page" && <AutoRefresh />}
        </Notice>
      )}
      {spanId && !linked && (
        <Notice kind="caution" title="The span in this link has not arrived">
          It may be on its way, or its process may have stopped before sending it.
        </Notice>
      )}
      {first && (
        <Explorer
          key={traceId}
          trace={ref}
          story={story}
          findings={toFindings(account, causes)}
          rows={spanCount <= MAX_SPANS_IN_PAGE ? toWaterfallRows(spans) : undefined}
          firstDetail={toSpanDetail(first, account)}
          absentId={linked ? undefined : spanId}
        />
      )}
      {handoffs.length > 0 && (
        <Card>
          <HandoffTable handoffs={handoffs} project={project} time={time} />
        </Card>
      )}
      <FeedbackCard trace={trace} time={time} />
    </div>
  );
}
