import { RESOLUTIONS } from "@belay/sdk/protocol";
import type { HandoffDetail } from "@belay/store/views";
import type { TimeFormat } from "../format/times.ts";
import { MarkLabel } from "../meaning/mark-badges.tsx";
import { LOOKS } from "../meaning/marks.ts";
import { ResolvePanel } from "./resolve-panel.tsx";
import { consequenceOf } from "./wording.ts";

export function Resolution({ handoff, time }: { handoff: HandoffDetail; time: TimeFormat }) {
  const { id, resolution, resolvedBy, resolvedAt } = handoff;
  const choices = RESOLUTIONS.map((choice) => ({
    value: choice,
    label: choice === "dismissed" ? "Dismiss" : LOOKS[choice].label,
    about: consequenceOf(choice, handoff),
  }));
  const verdict =
    resolution && resolvedAt ? (
      <div className="flex flex-col gap-1">
        <p className="text-base font-semibold">
          <MarkLabel kind={resolution} />
        </p>
        <p>{consequenceOf(resolution, handoff)}</p>
        <p className="text-muted wrap-anywhere">
          Resolved by {resolvedBy ?? "Belay"} on {time.moment(resolvedAt)}
        </p>
      </div>
    ) : undefined;
  return <ResolvePanel id={id} choices={choices} verdict={verdict} />;
}
