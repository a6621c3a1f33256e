import { formatCountOf } from "@belay/insights/numbers";
import { handoffsParams } from "@belay/server/params";
import { CircleCheck, Inbox, SearchX } from "lucide-react";
import type { PageContext } from "../shell/project-page.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Pager } from "../ui/pager.tsx";
import { Segments } from "../ui/segments.tsx";
import { contractsHref, handoffsHref, type Search } from "../url/href.ts";
import { parseParams } from "../url/parse.ts";
import { HandoffTable } from "./handoff-table.tsx";
import { InboxFrame } from "./inbox-frame.tsx";

export const HANDOFF_LIST_KEYS = ["queue", "state", "cursor"];

const STATES = [
  { state: "unresolved", label: "Unresolved" },
  { state: "open", label: "Unclaimed" },
  { state: "claimed", label: "Claimed" },
  { state: "resolved", label: "Resolved" },
];

export async function renderHandoffList({ queries, project, search, time }: PageContext) {
  const { state = "unresolved", ...query } = parseParams(handoffsParams, search);
  // Whoever has waited longest is served first.
  const order = state === "resolved" ? "newest" : "oldest";
  const [{ handoffs, nextCursor }, queues] = await Promise.all([
    queries.listHandoffs({ ...query, state, order }),
    queries.getHandoffQueues({ project }),
  ]);

  const links = STATES.map((view) => ({
    label: view.label,
    href: handoffsHref({ ...search, state: view.state, cursor: undefined }),
    current: view.state === state,
  }));
  const frame = { ...queues, search, filters: <Segments label="States" links={links} /> };
  if (handoffs.length === 0) {
    const any = await queries.listHandoffs({ project, limit: 1 });
    return (
      <InboxFrame {...frame}>
        <Card>
          {any.handoffs.length > 0 ? (
            <NoneHere search={search} state={state} />
          ) : (
            <NoneYet project={project} />
          )}
        </Card>
      </InboxFrame>
    );
  }
  return (
    <InboxFrame {...frame}>
      <Card>
        <HandoffTable handoffs={handoffs} project={project} time={time} />
      </Card>
      <Pager path="/handoffs" search={search} nextCursor={nextCursor} order={order}>
        {formatCountOf(handoffs.length, "handoff")}
      </Pager>
    </InboxFrame>
  );
}

function NoneYet({ project }: { project: string }) {
  const action = (
    <ButtonLink href={contractsHref({ project })}>See which tools hand off</ButtonLink>
  );
  return (
    <EmptyState icon={Inbox} title="No handoffs yet" actions={action}>
      When a write fails, or nobody knows whether it happened, the agent leaves it here with all
      that a person needs to finish the job.
    </EmptyState>
  );
}

function NoneHere({ search, state }: { search: Search; state: string }) {
  const { project, queue, cursor } = search;
  const show = (state: string) => (
    <ButtonLink href={handoffsHref({ project, queue, state })}>Show {state} handoffs</ButtonLink>
  );
  if (state === "unresolved" && !cursor) {
    return (
      <EmptyState icon={CircleCheck} title="Nothing is waiting" actions={show("resolved")}>
        {queue ? `“${queue}” has no unresolved handoff.` : "Every handoff has been resolved."} New
        ones appear here as they arrive.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={SearchX} title="No handoffs match" actions={show("unresolved")}>
      Try another state or another queue.
    </EmptyState>
  );
}
