import { DEMO_PROJECT } from "@belay/sdk/conventions";
import { Target } from "lucide-react";
import { ForRole } from "../access/for-role.tsx";
import { getHost } from "../data/host.ts";
import { AutoRefresh } from "../shell/auto-refresh.tsx";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { Card, CardHeader } from "../ui/card.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Link } from "../ui/link.tsx";
import { href } from "../url/href.ts";
import { AddObjective } from "./add-objective.tsx";
import { AlertList } from "./alert-list.tsx";
import { ObjectiveRow } from "./objective-row.tsx";

export async function renderObjectives({ queries, project, time }: PageContext) {
  const [{ objectives }, { alerts }, addressees, { tools, agents }] = await Promise.all([
    queries.listObjectives({ project }),
    queries.listAlerts({ project }),
    getHost().adminQueries?.listDestinations({ project }),
    queries.getFilterOptions({ project }),
  ]);
  const firing = alerts.filter(({ endedAt }) => !endedAt);
  const ended = alerts.filter(({ endedAt }) => endedAt);
  const listeners = addressees?.destinations.filter(({ alerts }) => alerts).map(({ name }) => name);
  return (
    <>
      <AutoRefresh intervalMs={15_000} />
      <PageHeader title="Objectives" subtitle="Over the last 30 days">
        <ForRole least="operator" to="set objectives">
          <AddObjective names={{ tool: tools, agent: agents }} />
        </ForRole>
      </PageHeader>
      {firing.length > 0 && (
        <Card aria-label="Firing">
          <CardHeader title="Firing" />
          <AlertList alerts={firing} time={time} />
        </Card>
      )}
      <Card aria-label="Objectives">
        {objectives.length === 0 ? (
          <EmptyState icon={Target} title="No objectives yet">
            Set a target for a tool or an agent. Belay keeps its error budget, and alerts when the
            budget burns too fast.
          </EmptyState>
        ) : (
          <ul className="divide-y">
            {objectives.map((objective) => (
              <ObjectiveRow key={objective.id} objective={objective} project={project} />
            ))}
          </ul>
        )}
      </Card>
      <Card aria-label="Past alerts">
        <CardHeader title="Past alerts">
          {listeners && (
            <Link
              href={`${href("/settings", { project })}#destinations`}
              className="text-muted underline decoration-faint underline-offset-2 wrap-anywhere hover:text-ink"
            >
              {listeners.length > 0
                ? `Alerts go to ${listeners.join(", ")}`
                : "Choose where alerts go"}
            </Link>
          )}
        </CardHeader>
        {ended.length > 0 ? (
          <AlertList alerts={ended} time={time} />
        ) : (
          <p className="border-t px-4 py-6 text-center text-muted">
            {project === DEMO_PROJECT
              ? "The demo never alerts, since its history is made up."
              : "None yet. An agent that goes silent is an alert too, with no objective needed."}
          </p>
        )}
      </Card>
    </>
  );
}
