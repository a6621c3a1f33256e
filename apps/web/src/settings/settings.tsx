import { DEMO_PROJECT } from "@belay/sdk/conventions";
import { Send } from "lucide-react";
import { AutoRefresh } from "../shell/auto-refresh.tsx";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { Card, CardHeader } from "../ui/card.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { AddDestination } from "./add-destination.tsx";
import { DestinationRow } from "./destination-row.tsx";
import { TimeZoneForm } from "./time-zone-form.tsx";

export async function renderSettings({ queries, project, time }: PageContext) {
  const [{ timeZone }, { destinations }] = await Promise.all([
    queries.getSettings({ project }),
    queries.listDestinations({ project }),
  ]);
  const isSending = destinations.some(({ waiting, retryAt }) => waiting > 0 && !retryAt);
  return (
    <div className="mx-auto flex w-full max-w-4xl flex-col gap-4">
      <AutoRefresh intervalMs={isSending ? 1000 : 15_000} />
      <PageHeader title="Settings" subtitle={`For the project ${project}`} />
      <Card aria-label="Time zone">
        <CardHeader title="Time zone" />
        <TimeZoneForm
          key={`${project} ${timeZone}`}
          timeZone={timeZone}
          zones={["UTC", ...Intl.supportedValuesOf("timeZone")]}
        />
      </Card>
      <Card aria-label="Destinations">
        <CardHeader title="Destinations">
          <AddDestination />
        </CardHeader>
        {project === DEMO_PROJECT && (
          <p className="border-t px-4 py-3 text-muted">
            The demo sends only the tests that you ask for.
          </p>
        )}
        {destinations.length === 0 ? (
          <div className="border-t">
            <EmptyState icon={Send} title="Nothing is sent anywhere">
              Add a Slack channel or a signed webhook to hear of alerts, handoffs and the weekly
              review.
            </EmptyState>
          </div>
        ) : (
          <ul>
            {destinations.map((destination) => (
              <DestinationRow key={destination.id} destination={destination} time={time} />
            ))}
          </ul>
        )}
      </Card>
    </div>
  );
}
