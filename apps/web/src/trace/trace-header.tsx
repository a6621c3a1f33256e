import { formatCountOf } from "@belay/insights/numbers";
import { type Account, findReplays } from "@belay/store/account";
import type { TraceDetail } from "@belay/store/views";
import { Braces, FlaskConical } from "lucide-react";
import { ForRole } from "../access/for-role.tsx";
import { RemoveButton } from "../changes/remove-button.tsx";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { traceMarks } from "../meaning/trace-marks.ts";
import { traceTitle } from "../meaning/trace-title.ts";
import { PageHeader } from "../shell/page-header.tsx";
import { BUTTON } from "../ui/button.tsx";
import { traceJsonHref, tracesHref } from "../url/href.ts";
import { testHref } from "./links.ts";

interface TraceHeaderProps {
  trace: TraceDetail;
  account: Account;
  project: string;
  variant: "page" | "drawer";
}

export function TraceHeader({ trace, account, project, variant }: TraceHeaderProps) {
  const { traceId, spanCount } = trace;
  const marks = (
    <span className="flex flex-wrap gap-1">
      <MarkBadges marks={traceMarks(trace)} />
    </span>
  );
  const actions = (
    <>
      {findReplays(account).length > 0 && (
        <a
          href={testHref({ project, traceId, spanCount })}
          download
          title="Download a test that replays this trace's faults against your tools"
          className={BUTTON}
        >
          <FlaskConical className="text-muted" /> Turn into a test
        </a>
      )}
      <a href={traceJsonHref(project, traceId)} download={`${traceId}.json`} className={BUTTON}>
        <Braces className="text-muted" /> JSON
      </a>
    </>
  );
  if (variant === "page") {
    const parent = { label: "Traces", href: tracesHref({ project }) };
    return (
      <PageHeader title={traceTitle(trace)} subtitle={marks} parent={parent}>
        {actions}
        <ForRole least="admin">
          <RemoveButton
            verb="Delete"
            what="this trace"
            path={`/traces/${traceId}`}
            leaveTo={parent.href}
          >
            This deletes its {formatCountOf(spanCount, "span")}, its feedback and the text of its
            resolved handoffs, and takes it out of the charts. Open handoffs are kept. It cannot be
            undone.
          </RemoveButton>
        </ForRole>
      </PageHeader>
    );
  }
  return (
    <header className="flex flex-wrap items-center gap-x-3 gap-y-2">
      <h2 className="line-clamp-2 text-lg font-semibold tracking-tight wrap-anywhere">
        {traceTitle(trace)}
      </h2>
      {marks}
      <div className="flex gap-2 @xl:ml-auto">{actions}</div>
    </header>
  );
}
