import { formatCountOf } from "@belay/insights/numbers";
import { pageParams } from "@belay/server/params";
import { RotateCw } from "lucide-react";
import type { PageContext } from "../shell/project-page.tsx";
import { Card } from "../ui/card.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Pager } from "../ui/pager.tsx";
import { parseParams } from "../url/parse.ts";
import { InboxFrame } from "./inbox-frame.tsx";
import { RetryTable } from "./retry-table.tsx";

export async function renderRetryList({ queries, project, search, time }: PageContext) {
  const [{ retries, nextCursor }, queues] = await Promise.all([
    queries.listRetries(parseParams(pageParams, search)),
    queries.getHandoffQueues({ project }),
  ]);
  return (
    <InboxFrame {...queues} search={search} onRetries>
      <Card>
        {retries.length > 0 ? (
          <RetryTable retries={retries} project={project} time={time} />
        ) : (
          <EmptyState icon={RotateCw} title="No retries are queued">
            A call whose contract says <code>queue_retry</code> waits here for its next try. If it
            has not succeeded when its time runs out, it becomes a handoff.
          </EmptyState>
        )}
      </Card>
      {retries.length > 0 && (
        <Pager path="/handoffs/retries" search={search} nextCursor={nextCursor} order="soonest">
          {formatCountOf(retries.length, "queued call")}
        </Pager>
      )}
    </InboxFrame>
  );
}
