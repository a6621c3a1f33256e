import { DEMO_PROJECT } from "@belay/sdk/conventions";
import type { DestinationView } from "@belay/store/views";
import type { TimeFormat } from "../../format/times.ts";
import { Section } from "../section.tsx";
import { AddDestination } from "./add-destination.tsx";
import { DestinationRow } from "./destination-row.tsx";

interface DestinationsProps {
  destinations: readonly DestinationView[];
  project: string;
  time: TimeFormat;
}

export function Destinations({ destinations, project, time }: DestinationsProps) {
  const about = [
    destinations.length === 0 &&
      "Nothing is sent anywhere. Add a Slack channel or a signed webhook to hear of alerts, handoffs and the weekly review.",
    project === DEMO_PROJECT && "The demo sends only the tests that you ask for.",
  ];
  return (
    <Section id="destinations" action={<AddDestination />} about={about.filter(Boolean).join(" ")}>
      <ul>
        {destinations.map((destination) => (
          <DestinationRow key={destination.id} destination={destination} time={time} />
        ))}
      </ul>
    </Section>
  );
}
