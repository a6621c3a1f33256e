import { formatCount, formatCountOf } from "@belay/insights/numbers";
import { segmentOf } from "@belay/insights/segment";
import { listParams } from "@belay/server/list-params";
import type { SessionSummary } from "@belay/store/views";
import { ForRole } from "../../access/for-role.tsx";
import { RemoveButton } from "../../changes/remove-button.tsx";
import { NotFoundError } from "../../data/problem.ts";
import type { TimeFormat } from "../../format/times.ts";
import { MarkBadges } from "../../meaning/mark-badges.tsx";
import { PageHeader } from "../../shell/page-header.tsx";
import type { PageContext } from "../../shell/project-page.tsx";
import { TraceTable } from "../../trace-list/trace-table.tsx";
import { ButtonLink } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { FieldRow, presentFields } from "../../ui/field-list.tsx";
import { Pager } from "../../ui/pager.tsx";
import { href } from "../../url/href.ts";
import { originLinks } from "../../url/origin-links.ts";
import { BadParamsError, parseParams } from "../../url/parse.ts";
import { dated } from "../dated.ts";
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
  const parent = { label: "Sessions", href: href("/sessions", { project }) };
  const marks = (
    <span className="flex flex-wrap gap-1">
      <MarkBadges marks={sessionMarks(session)} />
    </span>
  );
  return (
    <>
      <PageHeader title={session.sessionId} subtitle={marks} parent={parent}>
        <ButtonLink href={href("/calls", { project, session: id })}>
          {formatCountOf(session.toolCalls, "call")}
        </ButtonLink>
        <ExportMenu noun="trace" filters={filters} />
        <ForRole least="admin">
          <RemoveButton
            verb="Delete"
            what="this session"
            path={`/sessions/${segmentOf(id)}`}
            leaveTo={parent.href}
          >
            This deletes its {formatCountOf(session.traces, "trace")}, its feedback and the text of
            its resolved handoffs, and takes it out of the charts. Open handoffs are kept. It cannot
            be undone.
          </RemoveButton>
        </ForRole>
      </PageHeader>
      <FieldRow fields={factsOf(session, project, time)} />
      <Card data-list>
        <TraceTable traces={dated(traces, time)} place={place} withResponses />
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

function factsOf(session: SessionSummary, project: string, time: TimeFormat) {
  const { agent, userId } = session;
  const tokens = session.inputTokens + session.outputTokens;
  const facts = {
    Started: time.moment(session.startedAt),
    "Latest trace": session.traces > 1 && time.moment(session.lastTraceAt),
    Traces: formatCount(session.traces),
    Tokens: tokens > 0 && formatCount(tokens),
    Agent: agent,
    User: userId,
  };
  return presentFields(facts, originLinks({ agent, userId }, project));
}
