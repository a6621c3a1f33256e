import { listParams } from "@belay/server/list-params";
import type { SessionSummary } from "@belay/store/views";
import { NotFoundError } from "../../data/problem.ts";
import { formatCount, formatCountOf } from "../../format/numbers.ts";
import type { TimeFormat } from "../../format/times.ts";
import { MarkBadges } from "../../meaning/mark-badges.tsx";
import { PageHeader } from "../../shell/page-header.tsx";
import type { PageContext } from "../../shell/project-page.tsx";
import { TraceTable } from "../../trace-list/trace-table.tsx";
import { ButtonLink } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { presentFields } from "../../ui/field-list.tsx";
import { Pager } from "../../ui/pager.tsx";
import { href } from "../../url/href.ts";
import { BadParamsError, parseParams } from "../../url/parse.ts";
import { DRAWER_KEYS } from "../drawer/stops.ts";
import { renderDrawer } from "../drawer/trace-drawer.tsx";
import { ExportMenu } from "../export-menu.tsx";
import { sessionMarks } from "./session-marks.ts";

/** The id is not in the path, where a browser would take one such as ".." for a folder. */
export const SESSION_KEYS = ["id", "cursor", ...DRAWER_KEYS];

export async function renderSession({ queries, project, search, time }: PageContext) {
  const { id, cursor } = search;
  if (!id) throw new BadParamsError("id: name a session");
  const filters = { project, session: id, order: "oldest" };
  const query = parseParams(listParams, filters);
  const [{ sessions }, { traces, nextCursor }] = await Promise.all([
    queries.listSessions(query),
    queries.listTraces({ ...query, cursor }),
  ]);
  const [session] = sessions;
  if (!session) throw new NotFoundError(`Project “${project}” has no session “${id}”.`);

  const place = { path: "/sessions/view", search };
  const marks = (
    <span className="flex flex-wrap gap-1">
      <MarkBadges marks={sessionMarks(session)} />
    </span>
  );
  return (
    <>
      <PageHeader
        title={session.sessionId}
        subtitle={marks}
        parent={{ label: "Sessions", href: href("/sessions", { project }) }}
      >
        <ButtonLink href={href("/calls", { project, session: id })}>
          {formatCountOf(session.toolCalls, "call")}
        </ButtonLink>
        <ExportMenu noun="trace" filters={filters} />
      </PageHeader>
      <Facts session={session} time={time} />
      <Card data-list>
        <TraceTable traces={traces} place={place} time={time} withResponses />
      </Card>
      <Pager
        path={place.path}
        search={{ project, id, cursor }}
        nextCursor={nextCursor}
        order="oldest"
      >
        {formatCountOf(traces.length, "trace")}
      </Pager>
      {renderDrawer({ project, place, stops: traces, nextCursor })}
    </>
  );
}

function Facts({ session, time }: { session: SessionSummary; time: TimeFormat }) {
  const tokens = session.inputTokens + session.outputTokens;
  const fields = presentFields({
    Agent: session.agent,
    User: session.userId,
    Traces: formatCount(session.traces),
    Tokens: tokens > 0 && formatCount(tokens),
    Started: time.moment(session.startedAt),
    "Latest trace": session.traces > 1 && time.moment(session.lastTraceAt),
  });
  return (
    <dl className="flex flex-wrap gap-x-6 gap-y-1">
      {fields.map(({ label, value }) => (
        <div key={label} className="flex min-w-0 gap-1.5">
          <dt className="shrink-0 text-muted">{label}</dt>
          <dd className="truncate">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
