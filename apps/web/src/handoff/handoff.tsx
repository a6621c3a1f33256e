import { handoffIdParam } from "@belay/server/params";
import type { HandoffDetail } from "@belay/store/views";
import { ListTree } from "lucide-react";
import { NotFoundError } from "../data/problem.ts";
import type { TimeFormat } from "../format/times.ts";
import { OUTCOME_MARKS } from "../meaning/handoff-marks.ts";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { LOOKS } from "../meaning/marks.ts";
import { AutoRefresh } from "../shell/auto-refresh.tsx";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { FieldList, presentFields } from "../ui/field-list.tsx";
import { callTraceHref, handoffsHref } from "../url/href.ts";
import { toolHref } from "../url/named-href.ts";
import { originLinks } from "../url/origin-links.ts";
import { parseParams } from "../url/parse.ts";
import { CallCard } from "./call-card.tsx";
import { ClaimControl } from "./claim-control.tsx";
import { EarlierCalls } from "./earlier-calls.tsx";
import { History } from "./history.tsx";
import { Resolution } from "./resolution.tsx";
import { Situation } from "./situation.tsx";

export async function renderHandoff(idParam: string, context: PageContext) {
  const { queries, project, time } = context;
  const id = parseParams(handoffIdParam, idParam, "handoff id");
  const handoff = await queries.getHandoff({ project, id });
  if (!handoff) {
    throw new NotFoundError(
      `Project “${project}” has no handoff ${id}. It may be in another project, or still on its way.`,
    );
  }

  const { tool, outcome, resolution, claimedBy, earlierCalls } = handoff;
  const mark = resolution ? { kind: resolution } : OUTCOME_MARKS[outcome];
  const isTraced = await hasTrace(handoff, context);
  // These pages are made from traces.
  const links = isTraced
    ? { ...originLinks(handoff, project), Tool: toolHref(tool, { project }) }
    : {};
  return (
    <div key={id} className="flex flex-col gap-4">
      <PageHeader
        parent={{ label: "Handoffs", href: handoffsHref({ project }) }}
        title={tool}
        subtitle={<MarkBadges marks={[mark]} />}
      >
        <TraceLink href={callTraceHref(handoff, project)} hasArrived={isTraced} />
      </PageHeader>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem] xl:grid-cols-[minmax(0,1fr)_26rem] lg:grid-rows-[auto_1fr]">
        <div className="flex flex-col gap-4">
          <Situation handoff={handoff} time={time} />
          {/* A run's one argument is the request. */}
          {!(handoff.kind === "run" && handoff.request) && <CallCard handoff={handoff} />}
          {earlierCalls.length > 0 && <EarlierCalls calls={earlierCalls} />}
        </div>
        <div className="flex flex-col gap-4 lg:row-span-2">
          {!resolution && <ClaimControl id={id} claimedBy={claimedBy} />}
          <Resolution handoff={handoff} time={time} />
          <Card aria-label="Details" className="px-4 py-3">
            <FieldList fields={presentFields(detailsOf(handoff, time), links)} />
          </Card>
        </div>
        <History handoff={handoff} time={time} />
      </div>
      <AutoRefresh />
    </div>
  );
}

/** A handoff travels apart from its trace, which may be late, sampled out or lost in a crash. */
async function hasTrace({ traceId }: HandoffDetail, { queries, project }: PageContext) {
  if (!traceId) return false;
  const { traces } = await queries.listTraces({ project, q: traceId, limit: 1 });
  return traces.length > 0;
}

function TraceLink({ href, hasArrived }: { href: string | undefined; hasArrived: boolean }) {
  if (!href) return <p className="text-muted">This call was not traced</p>;
  if (!hasArrived) return <p className="text-muted">Its trace has not arrived, or was deleted</p>;
  return (
    <ButtonLink href={href}>
      <ListTree className="text-muted" /> Open trace
    </ButtonLink>
  );
}

function detailsOf(handoff: HandoffDetail, time: TimeFormat) {
  const { kind, label } = OUTCOME_MARKS[handoff.outcome];
  return {
    Called: time.moment(handoff.createdAt),
    // Until it is resolved, the title says so.
    Status: handoff.resolution && (label ?? LOOKS[kind].label),
    Queue: handoff.queue,
    Tool: handoff.kind !== "run" && handoff.tool,
    Version: handoff.toolVersion,
    Agent: handoff.agent,
    Session: handoff.sessionId,
    User: handoff.userId,
    Trace: handoff.traceId,
  };
}
