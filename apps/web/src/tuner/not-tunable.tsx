import { formatCountOf } from "@belay/insights/numbers";
import { MIN_CALLS } from "@belay/insights/tuner";
import type { TuningView } from "@belay/store/views";
import { FileQuestion, Hourglass, Unplug } from "lucide-react";
import { NothingInRange } from "../charts/nothing-in-range.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { href, type Search } from "../url/href.ts";
import { NO_SETTINGS } from "./fields.ts";

interface NotTunableProps {
  tuning: TuningView;
  search: Search;
  project: string;
}

export function NotTunable({ tuning: { state, sampledCalls }, search, project }: NotTunableProps) {
  if (state === "no_calls") return <NothingInRange things="calls" project={project} />;
  const latest = search.policy && (
    <ButtonLink href={href("", { ...search, ...NO_SETTINGS, policy: undefined })}>
      Use the latest policy
    </ButtonLink>
  );
  const allTime = search.range !== "all" && (
    <ButtonLink href={href("", { ...search, range: "all", from: undefined, to: undefined })}>
      Show all time
    </ButtonLink>
  );
  return (
    <Card>
      {state === "third_party" && (
        <EmptyState icon={Unplug} title="This tool does not run on Belay’s SDK">
          Its calls come from another instrumentation, with no attempts or settings to replay.
          Define it with <code>defineTool</code>, and its next calls can be tuned.
        </EmptyState>
      )}
      {state === "no_policy" && (
        <EmptyState icon={FileQuestion} title="The tool’s policy has not arrived" actions={latest}>
          A replay needs the settings that the calls ran under. The SDK sends them straight to the
          server, apart from the spans, so an import or a collector does not bring them.
        </EmptyState>
      )}
      {state === "too_few" && (
        <EmptyState icon={Hourglass} title="Too few calls to tell" actions={latest || allTime}>
          This range has {formatCountOf(sampledCalls, "call")} to replay under this policy, and a
          prediction needs {MIN_CALLS}.
        </EmptyState>
      )}
    </Card>
  );
}
